# docs/internals/recipes.md explains the words of a look.
title: Planets
marbles:
  - name: Mercury
    colour: "#b09880"
    about: Has the shortest lap.
    look: "stone #c0a07c, haze #7c6048 2 0.4, spots #54443a 30 0.11 0.8,
      rings #e4d0b4 30 0.11 0.8"
  - name: Venus
    colour: "#f4d08a"
    about: Spins the other way.
    look: "stone #eab456, haze #fff4d0 2 0.5 2, ribbons #fff6dca0 2 0.3 3,
      ribbons #c07a2880 2 0.14 3 0.4"
  - name: Earth
    colour: "#2c86e8"
    about: The home favourite.
    look: "stone #1460d0, patches #38b8e0 1.7 0.47 0 7, patches #3aa444 1.7 0.41 0 7,
      patches #d8c078 1.7 0.16 0 7, belt #ffffff 1 0.7 0.1 1.5, belt #ffffff 1 0.7 0.1 -1.5,
      patches #ffffffd8 2.6 0.2 1.5 2"
  - name: Mars
    colour: "#e0562c"
    about: Spoiling for a fight.
    look: "stone #dc5426, haze #f8965a 2 0.4 0 3, patches #6e2818b0 2 0.33 0.8 5,
      belt #fff6f0 1 0.9 0.08 1.5, belt #fff6f0 1 0.7 0.08 -1.5"
  - name: Jupiter
    colour: "#dca070"
    about: Throws its weight about.
    look: "stone #f4e2c4, bands #b8683a 5 0.45 0.07 0.5, bands #8a563a90 13 0.2 0.07,
      spots #fff0dc 1 0.42 0 -1.3, spots #d83c1c 1 0.33 0 -1.3"
  - name: Saturn
    colour: "#ecd08c"
    about: Brings its own rings.
    look: "stone #e8c878, bands #c89c5080 9 0.4, belt #4a3420 1 0.62, belt #fff4d0 1 0.46,
      belt #4a3420 1 0.07"
  - name: Uranus
    colour: "#9ceaea"
    about: Rolls on its side.
    look: "stone #86e2e2, belt #e4ffff 1 1.2 0.03 1.4, ribbons #ffffff 2 0.035 0 0.4,
      ribbons #2c9cb4 2 0.03 0 0.44"
  - name: Neptune
    colour: "#3454f0"
    about: Comes from a long way back.
    look: "stone #2242dc, haze #4c8cff 1.5 0.45 3, spots #101a78 2 0.36 0.2,
      patches #ffffffe0 1.6 0.1 6 4"
  - name: Pluto
    colour: "#d8b498"
    about: Has something to prove.
    look: "stone #c8946c, patches #4c2018 1.4 0.42 0.5 3, spots #fff4e4 1 0.5 0.25 -1.1,
      spots #fff4e4 1 0.5 0.25 -1.7"
  - name: Moon
    colour: "#dcdee4"
    about: Always close behind.
    look: "stone #e4e6ea, patches #7c8494 2 0.45 0 4, spots #9ca0b0 11 0.18,
      rings #ffffff 11 0.18"
  - name: Io
    colour: "#f0dc3c"
    about: Could go off at any time.
    look: "stone #f4e03a, haze #fffbd0 2.5 0.35, spots #f07018 12 0.24 0.6,
      spots #2c1410 12 0.1 0.6"
  - name: Europa
    colour: "#cfe6f4"
    about: Cool on the surface.
    look: "stone #e6f4fc, haze #9cc8e8 2 0.4, veins #b4502c 2.2 0.07 0 2,
      veins #b4502cc0 2.6 0.04 0 8"
