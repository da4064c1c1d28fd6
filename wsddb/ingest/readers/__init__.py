"""Tagged text to tokens, a module for each format."""
