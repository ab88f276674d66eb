"""How a character attacks, for odds."""
