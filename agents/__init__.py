"""The agent kernel, and the agents of units."""
