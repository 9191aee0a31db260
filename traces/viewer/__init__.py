"""One self-contained HTML page that steps through a trace."""

from .page import Page

__all__ = ["Page"]
