"""Playing through pybrood, in the old Python that its wheels need."""

from .engine import PybroodEngine

__all__ = ["PybroodEngine"]
