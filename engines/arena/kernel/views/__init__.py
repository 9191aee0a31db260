"""What each player is shown."""
