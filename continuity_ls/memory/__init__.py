"""Canon as memory: what to tell a generator before a clip, and what to make of the clip after."""
