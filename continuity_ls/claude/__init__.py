"""The Claude engine. It reads more deeply, and reports through the same canon and findings."""
