# docs/internals/recipes.md explains the words of a look.
title: Cat's eyes
marbles:
  - name: Ginger
    colour: "#ff8a1e"
    about: First to the bowl.
    look: "glass #d4f2ee 0.55, bands #ff8412 1 2, ribbons #ffe8b0 4 0.24 1.2,
      ribbons #d04a08 4 0.14 1.2 0.3"
  - name: Tabby
    colour: "#c08a40"
    about: Has seen it all.
    look: "glass #f6e8c0 0.68, bands #d8963a 1 2, bands #46280f 6 0.42 0.1"
  - name: Sphinx
    colour: "#2a74f0"
    about: Gives nothing away.
    look: "glass #c4e6ff 0.4, bands #1450e6 1 2, ribbons #58a8ff 4 0.3 1, belt #ffd23c 1 0.22"
  - name: Calico
    colour: "#f0a060"
    about: Three cats in one.
    look: "glass #bfe8e0 0.72, bands #fffaf0 1 2, patches #f07818 1.6 0.45 0 2,
      patches #2a2024 1.6 0.36 0 7"
  - name: Panther
    colour: "#b8e020"
    about: You will not hear it coming.
    look: "glass #c2ee2a 0.3, bands #12141a 1 2"
  - name: Cheshire
    colour: "#e04ac0"
    about: Leaves only a grin.
    look: "glass #f4d4f6 0.64, bands #8a24c0 1 2, ribbons #ff74cc 1 0.5 6"
  - name: Lynx
    colour: "#22b45c"
    about: Spots every gap.
    look: "glass #dcf8d8 0.8, ribbons #0ea04c 3 0.42 0.9, ribbons #d8ff5a 3 0.1 0.9"
  - name: Cheetah
    colour: "#ffcc28"
    about: Quick, for a while.
    look: "glass #ffeeb8 0.7, bands #ffc01a 1 2, spots #2c1a10 22 0.17 0.4"
  - name: Snowball
    colour: "#eaf4ff"
    about: Gathers speed.
    look: "glass #1c62c4 0.56, bands #ffffff 1 2, stars #58b4f8 9 0.42 6"
  - name: Bandit
    colour: "#e42c38"
    about: Steals a place or two.
    look: "glass #e4ecf2 0.62, bands #ffffff 1 2, checks #e01828 3"
  - name: Salem
    colour: "#8a5cf0"
    about: On the last of nine lives.
    look: "glass #4a2496 0.66, bands #ffd43a 1 2, ribbons #140c24 3 0.24 0 0.25"
  - name: Whiskers
    colour: "#1cc4c8"
    about: Wins by one.
    look: "glass #12a8b4 0.9, ribbons #ffffff 7 0.2 0.5, belt #ff6a8a 1 0.3"
