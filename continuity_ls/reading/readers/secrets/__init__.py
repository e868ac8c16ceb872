"""Who does not know what."""
