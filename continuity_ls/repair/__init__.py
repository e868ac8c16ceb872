"""Proposes repairs, and keeps those that checking again bears out."""
