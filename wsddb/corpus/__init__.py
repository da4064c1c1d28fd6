"""The stored text: its vocabulary, scopes, lines and uses."""
