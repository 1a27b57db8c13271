"""The constants of a solid ball that rolls."""

GRAVITY = 9810.0
# It puts two sevenths of what it gains into spin.
ROLLING_SHARE = 5 / 7
SPIN_SHARE = 2 / 7
