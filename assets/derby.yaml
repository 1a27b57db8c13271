# Whirly Derby: the deck and the tables.
#
# To play with the cards in your own box, copy this file, change it, and run
#     whirly derby --rules my-box.yaml
# A key that you leave out keeps the value given here.
format: 1

# Assumed. The points on every trophy card, by its picture.
# A plain card earns no bonus, and is drawn as a gold cup.
# Your deck replaces this one whole, so a picture that you leave out has no cards.
deck:
  cactus: [2, 2, 3, 3, 3, 4, 4, 4, 5]
  lava_lamp: [1, 1, 1, 2, 2, 2, 3, 3, 3]
  donut: [1, 2, 2, 3, 3]
  cheese: [1, 2, 2, 3, 3]
  jelly: [1, 2, 2, 3, 3]
  plain: [4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 9, 10]

# Assumed. The bonus for lava lamps: `squared`, or a table for 1, 2, 3... lamps,
# such as [1, 3, 6, 10, 15]. A table's last number also serves for any more.
lava_lamp_bonus: squared

# Assumed. The cards that the Thunderball earns: `half` is one for every two marbles stopped,
# rounded up. Or give a table for 1, 2, 3... marbles, such as [1, 1, 2, 2, 3].
thunderball_cards: half

# Assumed.
min_players: 2
max_players: 6

# From the rulebook. Change these for house rules.
marbles: 5                # each player's
reloads: 2                # each player's
races: 8
prizes: 3                 # dealt for each race
cactus_bonus: 15          # for the most cacti
food_bonus: 30            # for each donut, cheese and jelly together
standard_tokens_first: 2  # races before a Thunderball token can turn up
thunderball_tokens: 2     # hidden among the rest, in the advanced game
