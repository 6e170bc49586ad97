"""Rounds, turns and actions, shared by both games."""
