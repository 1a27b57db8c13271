"""Watching a race: the speedway, its marbles, and the story told around them."""
