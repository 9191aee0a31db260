"""The world, and the plain operations on it that every rule uses."""
