"""The game itself: pure and typed, with no Django, wall clock or global random.

Private to Rushlight. Programs use the command line and the JSON API.
"""
