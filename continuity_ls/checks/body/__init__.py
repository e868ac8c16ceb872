"""Lasting injuries that the text forgets."""
