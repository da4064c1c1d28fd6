"""Anchors, groups, idioms and substitutes by the `corpus` encoder."""
