"""What becomes of things."""
