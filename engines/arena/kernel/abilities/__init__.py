"""What only some units can do."""
