"""Whirly Derby on screen."""
