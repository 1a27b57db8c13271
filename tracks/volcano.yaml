# The crater boils under its lid, then spills the whole field at once onto a leaning mountain.
# The pack circles until the ridges trip it, and two spinners guard the vent. The Thunderball
# plugs the vent.
format: 2
name: Volcano
theme: lava
time_limit: 240
tilt: {angle: 0.7, toward: -90}
surface: {radius: 140, slope: 0.25, rolling_resistance: 0.02}
hole: {radius: 24, opens: 10}
spinners:  # off centre, or the marbles would just ride round between its arms
  - {at: [0, -40], arms: 3, length: 60, thickness: 6, speed: 330, until: 10, restitution: 0.8}
launcher: {radius: 128, angle: 90, speed: 430}
stages:
  - kind: bowl
    surface: {radius: 330, slope: 0.2, rolling_resistance: 0.0034}
    hole: {radius: 14}
    inlet: {at: [-295, 0], speed: 665, speed_jitter: 0.03, spread: 2}
    walls:  # the ridges
      - {points: [[185, 0], [151, 52], [102, 80]], smooth: true, thickness: 6}
      - {points: [[57, 176], [-3, 160], [-44, 122]], smooth: true, thickness: 6}
      - {points: [[-150, 109], [-153, 47], [-130, -5]], smooth: true, thickness: 6}
      - {points: [[-150, -109], [-92, -131], [-36, -125]], smooth: true, thickness: 6}
      - {points: [[57, -176], [96, -128], [108, -73]], smooth: true, thickness: 6}
    spinners:  # they sink in the end, so that no marble is kept out for ever
      - {at: [-54, 0], arms: 3, length: 34, thickness: 6, speed: 400, until: 38}
      - {at: [54, 0], arms: 3, length: 34, thickness: 6, speed: 400, until: 38}
    patches:  # ash, which brings the stragglers in
      - points: [[112, 4], [31, 108], [-93, 63], [-88, -69], [38, -105]]
        rolling_resistance: 0.02
