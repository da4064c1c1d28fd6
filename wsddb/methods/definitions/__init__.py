"""Choosing among a dictionary's senses, and judging them, by their definitions."""
