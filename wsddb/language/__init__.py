"""Taggers, tagsets and tokens."""
