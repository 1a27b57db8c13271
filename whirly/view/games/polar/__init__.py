"""Polar Derby on screen: the rink, the bears and the dice."""
