# The crater boils under its lid and erupts. The lava runs down between geysers and rocks, then
# circles a leaning caldera, whose vent the Thunderball plugs.
format: 3
name: Volcano
theme: lava
time_limit: 240
tilt: {angle: 0.4, toward: -90}
surface: {radius: 140, slope: 0.25, rolling_resistance: 0.02}
hole: {radius: 24, opens: 4.5}
spinners:  # off centre, or the marbles would just ride round between its arms
  - {at: [0, -40], arms: 3, length: 60, thickness: 6, speed: 330, until: 4.5, restitution: 0.8}
launcher: {radius: 128, angle: 90, speed: 430}
stages:
  - kind: ramp
    width: 420
    length: 960
    slope: 0.03
    rolling_resistance: 0  # so that nothing can rest on top of a rock
    inlet: {speed: 120, spread: 45}
    pegs:  # geysers
      - {at: [0, -90], radius: 14, kick: 90}
      - {at: [-100, -110], radius: 14, kick: 90}
      - {at: [100, -110], radius: 14, kick: 90}
      - {at: [-45, -180], radius: 14, kick: 90}
      - {at: [45, -180], radius: 14, kick: 90}
    walls:  # the rocks, then the banks
      - {points: [[-105, -300], [-63, -370], [-105, -419], [-147, -370], [-105, -300]], thickness: 6}
      - {points: [[105, -300], [147, -370], [105, -419], [63, -370], [105, -300]], thickness: 6}
      - {points: [[0, -470], [42, -540], [0, -589], [-42, -540], [0, -470]], thickness: 6}
      - {points: [[-105, -640], [-63, -710], [-105, -759], [-147, -710], [-105, -640]], thickness: 6}
      - {points: [[105, -640], [147, -710], [105, -759], [63, -710], [105, -640]], thickness: 6}
      - {points: [[-210, -140], [-140, -230], [-210, -300]], thickness: 6}
      - {points: [[-210, -460], [-130, -560], [-210, -640]], thickness: 6}
      - {points: [[-210, -790], [-120, -865], [-58, -915], [-45, -960]], smooth: true, thickness: 6}
      - {points: [[210, -140], [140, -230], [210, -300]], thickness: 6}
      - {points: [[210, -460], [130, -560], [210, -640]], thickness: 6}
      - {points: [[210, -790], [120, -865], [58, -915], [45, -960]], smooth: true, thickness: 6}
    patches:  # the rocks' tops, and two fast streams between them
      - {points: [[-105, -300], [-63, -370], [-105, -419], [-147, -370]], rolling_resistance: 0.02}
      - {points: [[105, -300], [147, -370], [105, -419], [63, -370]], rolling_resistance: 0.02}
      - {points: [[0, -470], [42, -540], [0, -589], [-42, -540]], rolling_resistance: 0.02}
      - {points: [[-105, -640], [-63, -710], [-105, -759], [-147, -710]], rolling_resistance: 0.02}
      - {points: [[105, -640], [147, -710], [105, -759], [63, -710]], rolling_resistance: 0.02}
      - {points: [[-22, -315], [22, -315], [22, -425], [-22, -425]], push: 500, toward: -90}
      - {points: [[-22, -655], [22, -655], [22, -765], [-22, -765]], push: 500, toward: -90}
  - kind: bowl
    surface: {radius: 240, slope: 0.2, rolling_resistance: 0.0125}
    hole: {radius: 15}
    inlet: {at: [0, -218], speed: 540, speed_jitter: 0.04, spread: 3}
    patches:  # ash, which drags a marble down a little at each pass
      - points: [[165, 0], [169, 25], [150, 68], [102, 104], [39, 108], [84, 85], [119, 54], [146, 21]]
        rolling_resistance: 0.03
      - points: [[-82, 143], [-106, 134], [-134, 96], [-141, 36], [-113, -20], [-116, 30], [-106, 76], [-91, 115]]
        rolling_resistance: 0.03
      - points: [[-83, -143], [-63, -159], [-16, -164], [39, -140], [74, -88], [32, -115], [-13, -130], [-54, -137]]
        rolling_resistance: 0.03
