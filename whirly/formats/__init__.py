"""How bytes become values, and values become bytes again."""
