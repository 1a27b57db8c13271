# docs/internals/recipes.md explains the words of a look.
title: Gems
marbles:
  - name: Ruby
    colour: "#e81c48"
    about: Red, and rarely second.
    look: "gem #f01440 20"
  - name: Sapphire
    colour: "#2a5cf0"
    about: Follows its own star.
    look: "stone #1234b8, haze #3a7cff 1.5 0.5, stars #e8f4ff 3 0.85 6 2.4"
  - name: Emerald
    colour: "#12c070"
    about: Few faces, all of them sharp.
    look: "gem #0cc872 9"
  - name: Diamond
    colour: "#d8f2ff"
    about: Made under pressure.
    look: "gem #d2efff 64"
  - name: Amethyst
    colour: "#a050e8"
    about: Keeps a clear head.
    look: "gem #a84cf8 36, belt #f4e0ffb0 1 0.3 0.15"
  - name: Topaz
    colour: "#ffb020"
    about: A pocketful of sun.
    look: "gem #ffb41a 14, stars #fffbe0 6 0.34 4"
  - name: Opal
    colour: "#f4d8f0"
    about: Never the same twice.
    look: "stone #f4f0f8, haze #4ae0f0 2.5 0.42 0 1, haze #ff8ad0 2.5 0.36 0 2,
      patches #8cf8a0c0 4 0.2 0 3, patches #ffd45ac0 4 0.18 0 4"
  - name: Turquoise
    colour: "#2cd0cc"
    about: An old traveller.
    look: "stone #2ad0cc, haze #9af4e4 2 0.35, veins #4a3018 2.4 0.06 0 6"
  - name: Malachite
    colour: "#0c8a54"
    about: Runs rings round them.
    look: "stone #06442c, contours #14a866 2 0.55 0 3, contours #9af0c0 2 0.16 0 3"
  - name: Obsidian
    colour: "#5a5a70"
    about: Born in a volcano.
    look: "stone #16161e, stars #e6eaf2 14 0.3 7, spots #16161e 14 0.04"
  - name: Agate
    colour: "#e8683a"
    about: Layer upon layer.
    look: "stone #c83c14, bands #ff9a52 5 0.5 0.16, bands #fff4e4 5 0.2 0.16 0.2,
      belt #5a160c 1 0.14 0.16 0.3"
  - name: Pearl
    colour: "#ffdfe0"
    about: Started as grit.
    look: "stone #fff0e8, haze #ffc4d8 1 0.45 0 2, haze #c8e4ff 1 0.35 0 5, belt #e8b030 1 0.2,
      belt #fff0a0 1 0.06"
