"""A doubly stochastic thesaurus (Honda and Okumura), and its three uses."""
