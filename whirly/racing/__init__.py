"""One race: its field, its start, its result and its record."""
