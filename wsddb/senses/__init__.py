"""What users do with senses."""
