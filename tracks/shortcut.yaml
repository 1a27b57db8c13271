# A fork. The long way zigzags safely down. The short cut runs straight through three gates: catch
# them open and lead into the last bowl, or miss one and come last. The Thunderball plugs
# the last hole.
format: 2
name: Short cut
theme: jungle
time_limit: 240
surface: {radius: 160, slope: 0.2, rolling_resistance: 0.014}
hole: {radius: 19}
launcher: {radius: 148, angle: 90, speed: 440, speed_jitter: 0.08}
stages:
  - kind: ramp
    width: 560
    length: 600
    slope: 0.1
    rolling_resistance: 0.004
    inlet: {at: [-172, -20], speed: 120, spread: 40}
    pegs:
      - {at: [-180, -75], radius: 12}  # the fork
    walls:  # the long way
      - {points: [[-180, -560], [-180, -130], [210, -200]], thickness: 6}
      - {points: [[280, -235], [-110, -315]], thickness: 6}
      - {points: [[-180, -350], [210, -430]], thickness: 6}
      - {points: [[280, -465], [-110, -545]], thickness: 6}
    gates:  # timed so that the early ones get out just ahead of the long way
      - {points: [[-280, -240], [-180, -240]], thickness: 6, opens: 3, every: 3, open_for: 1}
      - {points: [[-280, -380], [-180, -380]], thickness: 6, opens: 5, every: 5, open_for: 1}
      - {points: [[-280, -520], [-180, -520]], thickness: 6, opens: 5.5, every: 9, open_for: 1}
    patches:  # a waterfall, in which nothing can rest on the fork
      - points: [[-280, 0], [-130, 0], [-130, -139], [-180, -130], [-180, -600], [-280, -600]]
        rolling_resistance: 0
  - kind: bowl
    surface: {radius: 200, slope: 0.18, rolling_resistance: 0.0105}
    hole: {radius: 15}
    inlet: {at: [0, -182], speed: 450}
    spinners:
      - {at: [0, 56], arms: 3, length: 15, thickness: 6, speed: -200}
      - {at: [-48, -28], arms: 3, length: 15, thickness: 6, speed: -200}
      - {at: [48, -28], arms: 3, length: 15, thickness: 6, speed: -200}
