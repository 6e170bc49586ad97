"""Wilderness maps from other programs. Each reader gives the same `HexMap`."""
