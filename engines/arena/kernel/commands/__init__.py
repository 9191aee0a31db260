"""Which commands are allowed, and what they set going."""
