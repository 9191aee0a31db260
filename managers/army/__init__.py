"""The army and its squads."""
