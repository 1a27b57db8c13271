"""What both games' tables are built from."""
