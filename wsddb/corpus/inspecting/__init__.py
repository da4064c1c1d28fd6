"""Look at what a database holds."""
