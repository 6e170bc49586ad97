"""What B/X characters do between adventures."""
