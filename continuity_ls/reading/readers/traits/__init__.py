"""Readers of what people, animals and things are like."""
