"""One event told in two ways that cannot both be true."""
