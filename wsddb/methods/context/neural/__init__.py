"""Anchors, groups, phrases, names and fast tagging by a neural encoder."""
