"""The rules in force, and house-rule files."""
