"""Traits and quantities that differ from what was established."""
