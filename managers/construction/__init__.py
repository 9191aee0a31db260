"""Where buildings go, and getting them built."""
