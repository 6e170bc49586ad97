"""Rules that shape an attack, one to a file. Each registers itself with `attack_rule`."""
