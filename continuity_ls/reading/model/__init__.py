"""Runs spaCy's small English model on NumPy alone, as spaCy would: `tests/reading/test_parser.py` holds that.

spaCy itself takes twice as long, most of a second to load, and over 100 MB.
"""
