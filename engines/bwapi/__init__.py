"""BWAPI 4.4.0's client protocol. `connection` loads with the standard library alone."""
