"""A character's papers: what travels with them from one campaign to another, in either game."""
