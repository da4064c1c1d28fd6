"""Learn the layered model: from counts, by EM, to what is stored."""
