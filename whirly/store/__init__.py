"""The user's folder, and what is kept in it."""
