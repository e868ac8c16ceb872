"""Files to documents, scenes and paragraphs: roles, order, settings and decisions."""
