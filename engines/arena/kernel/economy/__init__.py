"""Gathering, building, training and research."""
