"""The project as one story: its passages, an index over them, and where each stands in time."""
