"""How creatures look: an emblem, a picture and a size, all from what the players call them."""
