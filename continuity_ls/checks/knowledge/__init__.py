"""What someone knows by this point."""
