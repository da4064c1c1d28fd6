"""A use in, a vector out."""
