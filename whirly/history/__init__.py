"""Stored results: opening one, which always checks it, and listing those that are kept."""
