"""The course and its marbles, as the camera sees them."""
