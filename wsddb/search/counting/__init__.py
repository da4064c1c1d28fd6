"""Frequency lists, keywords and collocates."""
