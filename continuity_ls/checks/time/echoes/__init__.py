"""Two times that differ, in words that seem to tell of one thing. Many weak signs are weighed together."""
