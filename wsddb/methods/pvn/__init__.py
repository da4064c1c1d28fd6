"""Fukumoto and Tsujii's method, equation by equation."""
