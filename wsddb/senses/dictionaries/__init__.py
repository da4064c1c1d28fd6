"""What users do with a dictionary: tag with it, and check it against the corpus."""
