"""Showing and choosing tracks, for the menu and the games."""
