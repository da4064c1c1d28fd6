"""Make an entry from the corpus."""
