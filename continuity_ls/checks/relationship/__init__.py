"""Kinship, marriage, rank or acquaintance told two ways."""
