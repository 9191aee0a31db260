"""Choosing targets, attacking, and what hits do."""
