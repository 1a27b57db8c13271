# A drum stirs the whole field over a shut lid, until the order of the pour is forgotten.
# Then the marbles drop through a pin board onto a roulette wheel.
format: 2
name: Lottery
theme: casino
time_limit: 300
surface: {radius: 200, slope: 0.15, rolling_resistance: 0.02}
hole: {radius: 22, opens: 12}
launcher: {radius: 190, angle: 315, speed: 400, lanes: 4, speed_jitter: 0.15}
spinners:
  - {at: [0, -28], length: 58, speed: -330, until: 12}
  - {at: [-108, 58], length: 40, speed: 440, until: 12}
  - {at: [108, 58], length: 40, speed: 440, until: 12}
stages:
  - kind: ramp
    width: 216
    length: 420
    slope: 0.1
    pegs:
      - {at: [0, -70], radius: 6}
      - {at: [-27, -120], radius: 6}
      - {at: [27, -120], radius: 6}
      - {at: [-54, -170], radius: 6}
      - {at: [0, -170], radius: 6}
      - {at: [54, -170], radius: 6}
  - kind: bowl
    surface: {radius: 170, slope: 0.17, rolling_resistance: 0.015}
    hole: {radius: 14}
