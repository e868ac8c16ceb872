"""Clashes between two sentences that no rule names, found by a small network. See docs/clashes.md."""
