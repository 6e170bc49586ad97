"""Orders given ahead of a turn, standing orders, and running a whole round from them."""
