"""Links for players."""
