"""`continuity report`: the findings, the story timeline and a style sheet, as one HTML page."""
