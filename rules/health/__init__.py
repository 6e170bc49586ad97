"""Damage, the rules for 0 HP, poison, conditions and healing."""
