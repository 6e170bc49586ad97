"""A PDF has only letters and shapes at places on a page. These modules find its text and figures again."""
