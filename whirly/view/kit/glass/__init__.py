"""The marbles of the casts, painted in the round from the words of their looks."""
