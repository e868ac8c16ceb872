"""A name that differs from the one that was established."""
