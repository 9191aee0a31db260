"""What is true of Brood War."""
