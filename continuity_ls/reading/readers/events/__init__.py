"""Events that happen once, and the details in which two tellings of one may differ."""
