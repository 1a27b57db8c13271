"""A result as one list of blocks, drawn for a terminal, a page or a notebook."""
