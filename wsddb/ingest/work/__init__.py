"""Analyse batches of text: in this process, in others, or with Dask."""
