"""Is a board game fair to its seats, and what do its rules do? Measured over many games."""
