"""Dungeon and battle maps, with a file for each program that writes them."""
