# A lap round the rim, then three rings of springy pegs: short, and anybody's race.
format: 2
name: Peg course
theme: wood
surface:
  radius: 230
  slope: 0.15
  rolling_resistance: 0.006
hole:
  radius: 13
pegs:
  - {at: [150, 0], radius: 5, restitution: 0.9}
  - {at: [106.1, 106.1], radius: 5, restitution: 0.9}
  - {at: [0, 150], radius: 5, restitution: 0.9}
  - {at: [-106.1, 106.1], radius: 5, restitution: 0.9}
  - {at: [-150, 0], radius: 5, restitution: 0.9}
  - {at: [-106.1, -106.1], radius: 5, restitution: 0.9}
  - {at: [0, -150], radius: 5, restitution: 0.9}
  - {at: [106.1, -106.1], radius: 5, restitution: 0.9}
  - {at: [90.9, 52.5], radius: 5, restitution: 0.9}
  - {at: [0, 105], radius: 5, restitution: 0.9}
  - {at: [-90.9, 52.5], radius: 5, restitution: 0.9}
  - {at: [-90.9, -52.5], radius: 5, restitution: 0.9}
  - {at: [0, -105], radius: 5, restitution: 0.9}
  - {at: [90.9, -52.5], radius: 5, restitution: 0.9}
  - {at: [62, 0], radius: 5, restitution: 0.9}
  - {at: [-31, 53.7], radius: 5, restitution: 0.9}
  - {at: [-31, -53.7], radius: 5, restitution: 0.9}
launcher:
  kind: cup
  radius: 218
  angle: 90
  speed: 520
  lanes: 2
  speed_jitter: 0.05
marble:
  radius: 8
  mass: 5.4
  restitution: 0.42
thunderball:
  radius: 16
  mass: 43
