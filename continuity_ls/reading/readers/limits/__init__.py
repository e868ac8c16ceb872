"""What someone cannot or never does, and what a world does not allow."""
