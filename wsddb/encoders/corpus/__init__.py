"""The encoder that is trained on the user's own text."""
