"""What both games and every surface share."""
