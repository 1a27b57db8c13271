"""A search over a track's numbers, and a test of its winner on fresh races."""
