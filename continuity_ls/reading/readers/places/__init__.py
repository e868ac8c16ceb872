"""Where places are, and how long it takes to get from one to another."""
