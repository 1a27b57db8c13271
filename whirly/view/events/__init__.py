"""Draws and seasons on screen and in video."""
