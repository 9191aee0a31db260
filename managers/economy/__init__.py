"""Who mines what, and what workers do when the base is attacked."""
