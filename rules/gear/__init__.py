"""Equipment and money, which both games share."""
