"""How the world works, and what exists in it."""
