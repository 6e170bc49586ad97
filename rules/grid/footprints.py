"""The cells under a token that is several across."""

from functools import cache

from rules.grid.cells import ROW, Shape


@cache
def footprint(shape: Shape, size: int) -> tuple[int, ...]:
    """As steps from the token's own cell. That is in the middle, or for an even size, just up and left of it."""
    span = range(-((size - 1) // 2), size // 2 + 1)
    return tuple(down * ROW + across for down in span for across in span if shape == "square" or across + down in span)
