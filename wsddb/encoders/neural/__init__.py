"""A pretrained transformer as the encoder: texts and spans in, unit vectors out."""
