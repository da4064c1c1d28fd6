"""Measure the methods, each beside its baselines."""
