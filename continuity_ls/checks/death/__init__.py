"""The dead who act, and the living who are called dead."""
