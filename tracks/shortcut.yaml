# A fork. The long way zigzags safely down. The short cut runs straight through three gates: catch
# them open and lead into the last bowl, or wait at each and come last.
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
      - {at: [-180, -75], radius: 10}  # the fork
    walls:
      - {points: [[-180, -560], [-180, -130], [210, -200]], thickness: 6}
      - {points: [[280, -235], [-110, -315]], thickness: 6}
      - {points: [[-180, -350], [210, -430]], thickness: 6}
      - {points: [[280, -465], [-110, -545]], thickness: 6}
    gates:
      - {points: [[-280, -240], [-180, -240]], thickness: 6, opens: 0, every: 3, open_for: 1}
      - {points: [[-280, -380], [-180, -380]], thickness: 6, opens: 0, every: 5, open_for: 1}
      - {points: [[-280, -520], [-180, -520]], thickness: 6, opens: 5.5, every: 9, open_for: 1}
    patches:  # a slick lane
      - {points: [[-280, -130], [-180, -130], [-180, -560], [-280, -560]], rolling_resistance: 0}
  - kind: bowl
    surface: {radius: 200, slope: 0.18, rolling_resistance: 0.011}
    hole: {radius: 15}
    inlet: {at: [0, -182], speed: 450}
    pegs:
      - {at: [0, 50], radius: 8}
      - {at: [-43, -25], radius: 8}
      - {at: [43, -25], radius: 8}
