"""The frozen track, its geometry, its warnings and its picture."""
