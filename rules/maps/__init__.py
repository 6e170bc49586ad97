"""Maps: drawing them, moving on them, and what the party sees of them."""
