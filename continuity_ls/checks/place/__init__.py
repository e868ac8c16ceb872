"""Geography, layout and travel time."""
