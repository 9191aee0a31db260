"""The simulation itself, compiled by numba. `entry.run` is its only door."""
