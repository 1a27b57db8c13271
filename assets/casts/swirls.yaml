# docs/internals/recipes.md explains the words of a look.
title: Swirls
marbles:
  - name: Corkscrew
    colour: "#e63838"
    about: One twist, all the way.
    look: "stone #fff6e6, ribbons #e02430 1 0.5 5"
  - name: Maypole
    colour: "#f6c445"
    about: Dances round the rest.
    look: "stone #fffdf5, ribbons #f0384a 2 0.17 0.9, ribbons #ffc61e 2 0.17 0.9 0.25,
      ribbons #22b062 2 0.17 0.9 0.5, ribbons #2a78f0 2 0.17 0.9 0.75"
  - name: Lace
    colour: "#c8a6f0"
    about: Finer than it looks.
    look: "glass #7a3cc8 1, ribbons #ffffff 9 0.17 1.2, ribbons #ffd6f4 9 0.17 -1.2"
  - name: Humbug
    colour: "#d9c9a8"
    about: Hard to the centre.
    look: "stone #221c1e, ribbons #fff4dc 8 0.38 0.25"
  - name: Whirlpool
    colour: "#1f8fe8"
    about: Knows the way down.
    look: "glass #0a3ca8 1, ribbons #28a8ff 3 0.5 2.6, ribbons #e6fbff 3 0.15 2.6 0.22"
  - name: Marmalade
    colour: "#ff9420"
    about: Thick cut.
    look: "glass #ff8a0a 1, contours #fff0b4 1.1 0.26 0 5, contours #b83c00 1.1 0.14 0.3 5"
  - name: Limeade
    colour: "#a4e030"
    about: All fizz.
    look: "glass #7ed41c 1, ribbons #fbffd8 2 0.26 -1.8, rings #ffffff 16 0.1"
  - name: Toffee
    colour: "#b9772e"
    about: Slow to melt.
    look: "stone #8a4a1a, contours #e8a850 1.6 0.5 0 8, contours #fff0d0 1.6 0.16 0 8"
  - name: Flamingo
    colour: "#ff7fb0"
    about: Turns on one leg.
    look: "stone #ff74a8, zigzags #fff0f4 4 0.34 4, zigzags #d81e6a 4 0.14 4 0.5"
  - name: Peacock
    colour: "#12b0a0"
    about: Expects to be watched.
    look: "stone #089c8a, ribbons #5ae6a0 12 0.25 1, spots #ffd040 6 0.46, spots #18d0e8 6 0.35,
      spots #16208a 6 0.22"
  - name: Tornado
    colour: "#9aa4b4"
    about: Takes others with it.
    look: "glass #dfeaf2 0.72, ribbons #2c3444 1 0.55 9, ribbons #ffd838 1 0.16 9 0.36"
  - name: Sundae
    colour: "#a01e48"
    about: Saves the best for last.
    look: "stone #fff2d8, belt #8e1440 1 1.3 0.3 0.95, belt #5a2c18 1 1.3 0.3 -1.05,
      veins #ff5a8a 1.5 0.08 0 2"
