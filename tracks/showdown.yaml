# Six heats. A gate lines the field up for each, and the last through the hole go out, until two
# are left for a duel. The Thunderball falls through, and is only traffic.
format: 3
name: Showdown
theme: candy
time_limit: 300
laps: 6
knockout: 2
duel: true
launcher: {kind: grid}
stages:
  - kind: ramp
    width: 300
    length: 460
    slope: 0.085
    rolling_resistance: 0  # so that nothing can rest on a peg
    inlet: {speed: 140, spread: 45}
    gates:  # It stays open for long enough to let a late survivor through.
      - {points: [[-150, -100], [150, -100]], thickness: 6, opens: 0, every: 10.5, open_for: 6, restitution: 0.05}
    walls:
      - {points: [[-150, -125], [-105, -175]], thickness: 6}
      - {points: [[150, -125], [105, -175]], thickness: 6}
      - {points: [[-150, -330], [-95, -400], [-52, -435], [-45, -460]], smooth: true, thickness: 6}
      - {points: [[150, -330], [95, -400], [52, -435], [45, -460]], smooth: true, thickness: 6}
    pegs:
      - {at: [0, -165], radius: 12}
    spinners:
      - {at: [-68, -265], arms: 4, length: 44, thickness: 6, speed: -170}
      - {at: [68, -265], arms: 4, length: 44, thickness: 6, speed: 170}
  - kind: bowl
    surface: {radius: 170, slope: 0.2, rolling_resistance: 0.02}
    hole: {radius: 24}
    inlet: {at: [0, -150], speed: 430, speed_jitter: 0.05}
    pegs:  # bumpers, which can throw a leader wide or a straggler in
      - {at: [0, 74], radius: 10, kick: 110}
      - {at: [-64, -37], radius: 10, kick: 110}
      - {at: [64, -37], radius: 10, kick: 110}
