# Three tables: pins, then spinners, then kicking bumpers and a finish between the flippers.
# The Thunderball plugs the first hole, and whoever is through by then races on.
format: 3
name: Pinball
theme: neon
time_limit: 240
surface: {radius: 150, slope: 0.2, rolling_resistance: 0.015}
hole: {radius: 15}
launcher: {radius: 138, angle: 90, speed: 430, speed_jitter: 0.08}
stages:
  - &table
    kind: ramp
    width: 280
    length: 600
    slope: 0.042
    rolling_resistance: 0  # so that nothing can rest on top of a pin
    inlet: {speed: 100, spread: 50}
    pegs:
      - {at: [-140, -90], radius: 16, restitution: 0.8}
      - {at: [-70, -90], radius: 9, restitution: 0.8}
      - {at: [0, -90], radius: 9, restitution: 0.8}
      - {at: [70, -90], radius: 9, restitution: 0.8}
      - {at: [140, -90], radius: 16, restitution: 0.8}
      - {at: [-95, -145], radius: 9, restitution: 0.8}
      - {at: [-35, -145], radius: 9, restitution: 0.8}
      - {at: [35, -145], radius: 9, restitution: 0.8}
      - {at: [95, -145], radius: 9, restitution: 0.8}
      - {at: [-140, -200], radius: 16, restitution: 0.8}
      - {at: [-70, -200], radius: 9, restitution: 0.8}
      - {at: [0, -200], radius: 9, restitution: 0.8}
      - {at: [70, -200], radius: 9, restitution: 0.8}
      - {at: [140, -200], radius: 16, restitution: 0.8}
      - {at: [-95, -255], radius: 9, restitution: 0.8}
      - {at: [-35, -255], radius: 9, restitution: 0.8}
      - {at: [35, -255], radius: 9, restitution: 0.8}
      - {at: [95, -255], radius: 9, restitution: 0.8}
      - {at: [-140, -310], radius: 16, restitution: 0.8}
      - {at: [-70, -310], radius: 9, restitution: 0.8}
      - {at: [0, -310], radius: 9, restitution: 0.8}
      - {at: [70, -310], radius: 9, restitution: 0.8}
      - {at: [140, -310], radius: 16, restitution: 0.8}
      - {at: [-95, -365], radius: 9, restitution: 0.8}
      - {at: [-35, -365], radius: 9, restitution: 0.8}
      - {at: [35, -365], radius: 9, restitution: 0.8}
      - {at: [95, -365], radius: 9, restitution: 0.8}
      - {at: [-140, -420], radius: 16, restitution: 0.8}
      - {at: [-70, -420], radius: 9, restitution: 0.8}
      - {at: [0, -420], radius: 9, restitution: 0.8}
      - {at: [70, -420], radius: 9, restitution: 0.8}
      - {at: [140, -420], radius: 16, restitution: 0.8}
      - {at: [-95, -475], radius: 9, restitution: 0.8}
      - {at: [-35, -475], radius: 9, restitution: 0.8}
      - {at: [35, -475], radius: 9, restitution: 0.8}
      - {at: [95, -475], radius: 9, restitution: 0.8}
      - {at: [-140, -530], radius: 16, restitution: 0.8}
      - {at: [-70, -530], radius: 9, restitution: 0.8}
      - {at: [0, -530], radius: 9, restitution: 0.8}
      - {at: [70, -530], radius: 9, restitution: 0.8}
      - {at: [140, -530], radius: 16, restitution: 0.8}
  - <<: *table
    slope: 0.055
    pegs:
      - {at: [-140, -290], radius: 16}
      - {at: [140, -290], radius: 16}
    spinners:
      - {at: [0, -130], arms: 3, length: 66, thickness: 6, speed: 70}
      - {at: [-56, -290], arms: 4, length: 42, thickness: 6, speed: -110}
      - {at: [56, -290], arms: 4, length: 42, thickness: 6, speed: 110}
      - {at: [0, -470], arms: 5, length: 76, thickness: 6, speed: -50}
    walls:
      - {points: [[-140, -350], [-80, -395]], thickness: 6}
      - {points: [[140, -350], [80, -395]], thickness: 6}
  - <<: *table
    slope: 0.055
    pegs:
      - {at: [0, -110], radius: 24, restitution: 0.5, kick: 190}
      - {at: [-70, -190], radius: 24, restitution: 0.5, kick: 190}
      - {at: [70, -190], radius: 24, restitution: 0.5, kick: 190}
      - {at: [0, -270], radius: 24, restitution: 0.5, kick: 190}
    walls:
      - {points: [[-140, -320], [-45, -420]], thickness: 6}
      - {points: [[140, -320], [45, -420]], thickness: 6}
    gates:  # holds the leaders back, and drops them on the flippers together
      - {points: [[-45, -420], [45, -420]], thickness: 6, opens: 3.5, every: 3.5, open_for: 1}
    spinners:  # the flippers
      - {at: [-60, -510], length: 47, thickness: 6, speed: -160}
      - {at: [60, -510], length: 47, thickness: 6, speed: 160}
