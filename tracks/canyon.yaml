# A winding gorge, a water hole, then a gate that gathers the leaders for a sprint over the sand.
# The Thunderball rolls down the gorge and plugs the water hole.
format: 2
name: Canyon
theme: desert
time_limit: 240
surface: {radius: 140, slope: 0.2, rolling_resistance: 0.016}
hole: {radius: 19}
launcher: {radius: 128, angle: 90, speed: 410, speed_jitter: 0.08}
stages:
  - kind: ramp
    width: 520
    length: 600
    slope: 0.052
    rolling_resistance: 0  # so that nothing can rest on a boulder
    inlet: {at: [-130, -20], spread: 40}
    walls:  # the two banks
      - points: [[-260, -30], [-150, -110], [10, -160], [60, -200], [10, -240], [-150, -290], [-215, -370], [-150, -455], [10, -505], [90, -600]]
        smooth: true
        thickness: 6
      - points: [[-40, 0], [30, -60], [160, -110], [220, -200], [160, -290], [0, -340], [-50, -372], [0, -405], [160, -455], [260, -560]]
        smooth: true
        thickness: 6
    pegs:  # a boulder in each bend breaks up the single file
      - {at: [112, -222], radius: 12, restitution: 0.7}
      - {at: [-104, -392], radius: 12, restitution: 0.7}
  - kind: bowl
    surface: {radius: 220, slope: 0.16, rolling_resistance: 0.012}
    hole: {radius: 15}
    inlet: {at: [0, -202], speed: 420, speed_jitter: 0.12}
    patches:  # drifts, which drag a marble down to the hole sooner
      - points: [[123, -55], [155, -39], [168, 6], [147, 48], [115, 56], [106, 22], [103, -14]]
        rolling_resistance: 0.03
      - points: [[-14, 134], [-44, 154], [-89, 142], [-115, 104], [-106, 72], [-72, 80], [-39, 96]]
        rolling_resistance: 0.03
      - points: [[-109, -79], [-111, -115], [-79, -148], [-32, -152], [-9, -128], [-33, -103], [-64, -82]]
        rolling_resistance: 0.03
  - kind: ramp
    width: 240
    length: 380
    slope: 0.05
    rolling_resistance: 0.003
    inlet: {spread: 50}
    gates:
      - {points: [[-120, -100], [120, -100]], thickness: 6, opens: 4.5, every: 4, open_for: 1}
    walls:
      - {points: [[-120, -230], [-85, -290], [-45, -330], [-35, -380]], smooth: true, thickness: 6}
      - {points: [[120, -230], [85, -290], [45, -330], [35, -380]], smooth: true, thickness: 6}
    patches:  # the straight way is the slow one
      - points: [[0, -130], [60, -180], [50, -240], [0, -280], [-50, -240], [-60, -180]]
        rolling_resistance: 0.03
