"""Polar Derby."""
