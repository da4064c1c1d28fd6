"""Trees over a few nouns, by the inside-outside algorithm on sets of words."""
