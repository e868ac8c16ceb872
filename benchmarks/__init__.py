"""Timings of the product through the interfaces that its users call. Run `python -m benchmarks --help`."""
