"""Arithmetic over ages, dates, lengths of time, seasons and the clock."""
