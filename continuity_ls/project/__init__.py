"""Joins the engine to the machine: the writer's folder, the cache, and the processes that parse."""
