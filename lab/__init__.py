"""Matches, experiments, scoring and the ladder bundle."""
