"""Correct an entry."""
