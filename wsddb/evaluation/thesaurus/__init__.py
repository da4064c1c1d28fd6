"""Measure the thesaurus in its three uses."""
