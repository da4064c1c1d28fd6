"""Uses as they are written, in the corpus and in new sentences."""
