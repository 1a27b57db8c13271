"""Marble races decided by physics."""
