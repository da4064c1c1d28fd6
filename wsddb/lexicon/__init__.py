"""What users own: entries, senses, labels and their history."""
