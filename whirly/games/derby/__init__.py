"""Whirly Derby."""
