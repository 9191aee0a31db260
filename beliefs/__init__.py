"""Local beliefs, the shared store, inference and estimates."""
