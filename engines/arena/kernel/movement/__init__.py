"""How units find their way and get there."""
