"""A file for each kind of effect. Each registers itself with `effect_rule`."""
