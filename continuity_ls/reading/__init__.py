"""Paragraphs to mentions, speakers and claims. Nothing here touches a writer's files."""
