"""A race as a video or a screenshot."""
