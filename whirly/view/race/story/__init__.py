"""What is happening in a race, and when to show it. Nothing here draws."""
