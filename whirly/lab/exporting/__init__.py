"""A course as something to build: a solid to print, and a template to cut from."""
