"""Chances, found by playing things out on the real engine."""

from rules.odds.dying import chance_of_dying

__all__ = ["chance_of_dying"]
