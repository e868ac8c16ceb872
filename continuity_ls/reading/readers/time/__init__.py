"""Ages, the dates and lengths of events, and the story's own clock and calendar."""
