"""A continuity checker for novelists and screenwriters."""
