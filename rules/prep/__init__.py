"""What the GM prepares: monsters, tables, items, treasure and notes."""
