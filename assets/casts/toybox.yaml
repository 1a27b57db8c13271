# docs/internals/recipes.md explains the words of a look.
title: Toy box
marbles:
  - name: Peppermint
    colour: "#e8323c"
    about: Fresh out of the jar.
    look: "stone #fffaf2, ribbons #e0202e 5 0.46 1.1, ribbons #1fa568 5 0.08 1.1 0.5"
  - name: Bumblebee
    colour: "#ffc917"
    about: Never flies straight.
    look: "stone #ffcb14, bands #241c1c 3.5 0.46 0.04"
  - name: Midnight
    colour: "#3446c8"
    about: Comes out late.
    look: "stone #1a2270, haze #4a4ee0 1.5 0.4 0 3, spots #ffffff 60 0.03 0.9,
      stars #ffdf5e 7 0.48 5"
  - name: Goldfish
    colour: "#ff8419"
    about: Happiest in a bowl.
    look: "glass #a6e6f7 0.58, bands #ff7410 1 2, ribbons #ffe9b0 3 0.2 1,
      ribbons #e03410 3 0.2 1 0.5"
  - name: Ladybird
    colour: "#d81e28"
    about: Lucky, they say.
    look: "stone #e5222a, spots #1d1618 11 0.27, ribbons #1d1618 2 0.02"
  - name: Shamrock
    colour: "#19b866"
    about: Cut for the finish line.
    look: "gem #14c46c 26"
  - name: Domino
    colour: "#f0f0ee"
    about: Topples the favourites.
    look: "stone #fbfaf5, checks #20202a 4"
  - name: Bubblegum
    colour: "#ff86c2"
    about: Sticks to the inside.
    look: "stone #ff7dbd, spots #ffffff 26 0.17, spots #53d6f0 26 0.09"
  - name: Riptide
    colour: "#17b4d8"
    about: Pulls away unseen.
    look: "glass #0a78c8 1, ribbons #3fe0ee 2 0.42 3.2, ribbons #ffffff 2 0.16 3.2 0.2"
  - name: Ember
    colour: "#ff5a1c"
    about: Still warm from the last race.
    look: "stone #2a1c20, veins #c01e0c 2.6 0.26 0 6, veins #ff7a14 2.6 0.15 0 6,
      veins #ffec8a 2.6 0.055 0 6"
  - name: Jester
    colour: "#9a48e0"
    about: Nobody's fool.
    look: "stone #7a2ed0, zigzags #ffd23c 2.5 0.3 6, zigzags #ff8ad8 2.5 0.12 6 0.5"
  - name: Gecko
    colour: "#a6de2c"
    about: Clings to any wall.
    look: "stone #a4e02a, haze #eaff8a 2 0.4, spots #17603a 9 0.38 0.35, spots #ff9d26 9 0.2 0.5"
