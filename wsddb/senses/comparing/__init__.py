"""Senses across periods and other sets of documents."""
