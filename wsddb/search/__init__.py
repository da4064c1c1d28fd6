"""Queries of the corpus, and what is made of their matches."""
