"""The demo: a short adventure, met in mid-fight."""

from vtt.demo.campaign import NAME, seats

__all__ = ["NAME", "seats"]
