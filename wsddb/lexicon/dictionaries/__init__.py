"""Dictionaries that users bring, and entries as they are published."""
