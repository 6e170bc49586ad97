"""A seat's scene as HTML. The same panels serve a page, a snapshot and a push."""
