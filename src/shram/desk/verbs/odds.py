"""Odds, duels and simulated fights."""
