"""The workbench: a local web application over the same API as the command line."""
