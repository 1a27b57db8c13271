"""Two tracks raced on the same seeds, and which of their differences are real."""
