"""The query language: from text to a pattern, and from a pattern to an automaton."""
