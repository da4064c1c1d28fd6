"""Search, with senses added: of a word, of one of its senses, or of a query."""
