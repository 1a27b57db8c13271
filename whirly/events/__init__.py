"""Draws and seasons: lists of heats, with seeds derived from one."""
