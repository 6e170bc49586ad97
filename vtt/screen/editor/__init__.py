"""The server's part of the GM's editor of powers and effects. static/js/editor/ draws it."""
