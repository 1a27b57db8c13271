# A drum stirs the whole field over a shut lid, until the order of the pour is forgotten.
# Then the marbles rattle down a pin board and onto a roulette wheel.
format: 2
name: Lottery
theme: casino
time_limit: 300
surface: {radius: 250, slope: 0.17, rolling_resistance: 0.02}
hole: {radius: 22, opens: 14}
launcher: {radius: 240, angle: 20, speed: 495, lanes: 4, speed_jitter: 0.15}
# The large spinner sweeps the lid, so that even a lone marble is stirred. The small ones break up
# the heaps on each side of it, which would creep round in the order of the pour. All turn with the
# pour, and well clear of it, or a crowd would block the cup. They must be fast enough to throw
# marbles off their hubs, where the first of 200 would otherwise ride throughout.
spinners:
  - {at: [0, -67], arms: 2, length: 80, speed: 430, until: 14, restitution: 0.8}
  - {at: [-85, 81], arms: 3, length: 54, speed: 630, until: 14, restitution: 0.8}
  - {at: [85, 81], arms: 3, length: 54, speed: 630, until: 14, restitution: 0.8}
stages:
  - kind: ramp
    width: 240
    length: 400
    slope: 0.14
    rolling_resistance: 0.002  # or a marble could come to rest on top of a pin
    inlet: {speed: 130, spread: 30, speed_jitter: 0.2}
    pegs:
      - {at: [0, -80], radius: 4}
      - {at: [-26, -125], radius: 4}
      - {at: [26, -125], radius: 4}
      - {at: [-52, -170], radius: 4}
      - {at: [0, -170], radius: 4}
      - {at: [52, -170], radius: 4}
      - {at: [-78, -215], radius: 4}
      - {at: [-26, -215], radius: 4}
      - {at: [26, -215], radius: 4}
      - {at: [78, -215], radius: 4}
    spinners:
      - {at: [-52, -315], length: 32, speed: 240}
      - {at: [52, -315], length: 32, speed: -240}
  - kind: bowl
    surface: {radius: 170, slope: 0.17, rolling_resistance: 0.012}
    hole: {radius: 14}
    inlet: {speed_jitter: 0.12}
    pegs:
      - {at: [55, 0], radius: 4}
      - {at: [0, 55], radius: 4}
      - {at: [-55, 0], radius: 4}
      - {at: [0, -55], radius: 4}
