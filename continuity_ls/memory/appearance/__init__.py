"""Reads how people look by word order, which survives the fragments and florid prose that defeat a parse."""
