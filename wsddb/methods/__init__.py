"""Ways of choosing a sense, behind one interface."""
