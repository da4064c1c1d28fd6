"""Run a pattern over text."""
