"""What can be read about a spell, a monster, an item or a condition. It is made from views, so it keeps secrets."""
