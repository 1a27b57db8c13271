"""Everything that uses pygame."""
