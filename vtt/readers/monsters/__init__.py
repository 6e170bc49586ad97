"""Stat blocks. Every source comes down to labelled fields, which `figures` turns into a monster."""
