"""Checking a campaign's file."""
