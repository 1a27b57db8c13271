"""The track editor. The document, its edits and the live figures need no pygame."""
