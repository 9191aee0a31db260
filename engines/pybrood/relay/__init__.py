"""Runs in pybrood's interpreter, so it keeps to Python 3.5 and imports nothing of Broodmind."""
