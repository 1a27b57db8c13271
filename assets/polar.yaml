# Polar Derby's components. The bears and the dice are assumptions: to play with those in your
# own box, copy this file, change it and run `whirly polar --rules YOUR_FILE.yaml`.
format: 1

# Each colour, with the number on each of its bears.
bears:
  green: [1, 2, 3, 4, 5, 6]
  blue: [1, 2, 3, 4, 5, 6]
  white: [1, 2, 3, 4, 5, 6]
  pink: [1, 2, 3, 4, 5, 6]
  orange: [1, 2, 3, 4, 5, 6]

# The faces of the two dice. `skate` is the Free Skate.
dice:
  - [green, blue, white, pink, orange, skate]
  - [green, blue, white, pink, orange, skate]

# A Free Skate named as the other die's colour may also take two of that colour from the middle.
skate_pair_from_middle: false

# On a bust, stolen bears go to the middle instead of back to their owners.
bust_to_middle: false
