"""A particular that is told again with another value, judged by how alike the two tellings are."""
