"""A track's numbers, from measurements of a lone marble on a real one."""
