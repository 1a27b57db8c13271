"""The page that guests open on their phones, and the server behind it."""
