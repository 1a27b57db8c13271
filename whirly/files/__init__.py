"""Reading and writing files: strict YAML, atomic writes and records."""
