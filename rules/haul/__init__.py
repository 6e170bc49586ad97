"""Getting treasure home: sharing the load, beasts, caches, appraising and flight."""
