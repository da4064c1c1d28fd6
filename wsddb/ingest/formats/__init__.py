"""Recognise what a file is, and cut it into parts that a reader can analyse."""
