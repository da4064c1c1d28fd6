"""Give each use its sense, and gather each sense's evidence."""
