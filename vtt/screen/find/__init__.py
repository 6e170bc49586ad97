"""The search behind Ctrl-K. It draws on a seat's scene alone, so it finds nothing that the seat may not know."""
