"""The wilderness: its maps, and the days on the road."""
