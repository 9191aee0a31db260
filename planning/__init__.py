"""Build orders: openings, abstract strategies, evolution, and learning between games."""
