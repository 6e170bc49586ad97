"""What is done in a settlement: trade, hiring and the passing of days."""
