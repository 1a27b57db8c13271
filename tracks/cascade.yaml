# Four pools, each smaller than the last. The rough ones come first and sort the field, so a lead in
# the calm ones is worth having. Only the last hole is narrow enough for the Thunderball to plug.
format: 2
name: Cascade
theme: ocean
time_limit: 240
# Rocks. A marble that hits one loses its orbit and drops early.
surface: {radius: 220, slope: 0.16, rolling_resistance: 0.012}
hole: {radius: 22}
launcher: {radius: 208, angle: 90, speed: 460, lanes: 3, speed_jitter: 0.08}
pegs:
  - {at: [0, 85], radius: 12, restitution: 0.8}
  - {at: [-74, -42], radius: 12, restitution: 0.8}
  - {at: [74, -42], radius: 12, restitution: 0.8}
patches:  # a slick wake, so that no marble comes to rest behind a rock
  - {points: [[12, 85], [0, 129], [-12, 85]], rolling_resistance: 0}
  - {points: [[-80, -32], [-112, -65], [-68, -53]], rolling_resistance: 0}
  - {points: [[68, -53], [112, -65], [80, -32]], rolling_resistance: 0}
stages:
  # Two paddle wheels throw early arrivals back.
  - kind: bowl
    surface: {radius: 185, slope: 0.18, rolling_resistance: 0.012}
    hole: {radius: 20}
    inlet: {at: [-118, 118], speed: 440, speed_jitter: 0.08}
    spinners:
      - {at: [0, 60], arms: 4, length: 30, thickness: 5, speed: 300}
      - {at: [0, -60], arms: 4, length: 30, thickness: 5, speed: 300}
  # Open water, where only another marble can change the order.
  - kind: bowl
    surface: {radius: 160, slope: 0.18, rolling_resistance: 0.014}
    hole: {radius: 20}
    inlet: {at: [0, -143], speed: 410, speed_jitter: 0.08}
  # A whirlpool, with one last rock to upset the leaders.
  - kind: bowl
    surface:
      radius: 130
      profile: [[15, 0], [30, 6], [60, 14], [130, 27]]
      rolling_resistance: 0.012
    hole: {radius: 15}
    inlet: {at: [-80, 80], speed: 350, speed_jitter: 0.1}
    pegs:
      - {at: [0, 54], radius: 12}
    patches:
      - {points: [[12, 54], [0, 98], [-12, 54]], rolling_resistance: 0}
