"""Who is who: names, roles, family, rank and acquaintance."""
