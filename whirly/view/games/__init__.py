"""The board games on screen. Each supplies a table and its set-up options."""
