"""Putting an imported roster on the table."""
