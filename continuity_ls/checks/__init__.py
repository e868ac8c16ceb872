"""One module, or one package of them, for each finding code."""
