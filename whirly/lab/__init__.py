"""Batches of races and games, and what can be learnt from them."""
