"""A StarCraft: Brood War bot made of agents, whose every belief and command can say why."""

__version__ = "0.1.0"
