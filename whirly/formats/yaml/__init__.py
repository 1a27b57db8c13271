"""Strict YAML that knows where each value stood, and edits that keep its comments."""
