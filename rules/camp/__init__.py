"""Rest, and what is done between adventures."""
