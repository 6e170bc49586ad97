"""What was pasted or dropped, as forms that the GM corrects before it is kept."""
