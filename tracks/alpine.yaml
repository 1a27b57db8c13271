# A downhill of about a minute, from a standing start: moguls and a slalom, a fork, then a
# staircase of see-saws. The Thunderball plugs the second bowl.
format: 3
name: Alpine
theme: ice
time_limit: 300
launcher: {kind: grid}
stages:
  - kind: ramp
    width: 360
    length: 1640
    slope: 0.036
    rolling_resistance: 0  # so that nothing can rest on a mogul
    pegs:  # moguls
      - {at: [-180, -200], radius: 22}
      - {at: [-88, -200], radius: 15}
      - {at: [0, -200], radius: 15}
      - {at: [88, -200], radius: 15}
      - {at: [180, -200], radius: 22}
      - {at: [-125, -270], radius: 15}
      - {at: [-44, -270], radius: 15}
      - {at: [44, -270], radius: 15}
      - {at: [125, -270], radius: 15}
      - {at: [-180, -340], radius: 22}
      - {at: [-88, -340], radius: 15}
      - {at: [0, -340], radius: 15}
      - {at: [88, -340], radius: 15}
      - {at: [180, -340], radius: 22}
    walls:  # the slalom, which pours onto a turnstile
      - {points: [[180, -400], [115, -480], [0, -522], [-80, -538]], smooth: true, thickness: 6}
      - {points: [[-180, -565], [-115, -645], [0, -687], [80, -703]], smooth: true, thickness: 6}
      - {points: [[-180, -895], [-115, -975], [0, -1017], [80, -1033]], smooth: true, thickness: 6}
      - {points: [[180, -1060], [115, -1140], [0, -1182], [-80, -1198]], smooth: true, thickness: 6}
      - {points: [[-180, -1225], [-125, -1290], [-70, -1315]], smooth: true, thickness: 6}
      - {points: [[-180, -1450], [-110, -1540], [-55, -1590], [-45, -1640]], smooth: true, thickness: 6}
      - {points: [[180, -1450], [110, -1540], [55, -1590], [45, -1640]], smooth: true, thickness: 6}
    gates:  # The middle bank gives way behind the leaders, and the stragglers take a short cut.
      - {points: [[180, -730], [150, -775], [115, -810], [60, -836], [0, -852], [-80, -868]], thickness: 6, opens: 8}
    paddles:
      - {at: [-10, -1420], length: 66, thickness: 6, start_angle: 30, mass: 8, drag: 0.1, restitution: 0.1}
  - kind: bowl
    surface: {radius: 170, slope: 0.17, rolling_resistance: 0.016}
    hole: {radius: 24}
    inlet: {at: [0, -150], speed: 410, speed_jitter: 0.08}
  - kind: ramp
    width: 520
    length: 1320
    slope: 0.038
    rolling_resistance: 0
    inlet: {speed: 60, spread: 4}
    paddles:  # The fork. Marbles tip this from side to side, so they go both ways in turn.
      - {at: [0, -115], arms: 3, length: 46, thickness: 6, start_angle: 115, swing: [65, 115], mass: 4, restitution: 0.05}
    walls:
      - {points: [[-30, -1090], [-30, -270], [0, -205], [30, -270], [30, -1090], [0, -1130], [-30, -1090]], thickness: 6}
      # On the right, a steady piste.
      - {points: [[260, -270], [195, -335], [100, -372]], smooth: true, thickness: 6}
      - {points: [[30, -405], [95, -470], [190, -507]], smooth: true, thickness: 6}
      - {points: [[260, -540], [195, -605], [100, -642]], smooth: true, thickness: 6}
      - {points: [[30, -675], [95, -740], [190, -777]], smooth: true, thickness: 6}
      - {points: [[260, -810], [195, -875], [100, -912]], smooth: true, thickness: 6}
      - {points: [[30, -945], [95, -1010], [190, -1047]], smooth: true, thickness: 6}
      # On the left, a forest: quick or slow, as the trees fall.
      - {points: [[-30, -370], [-62, -402]], thickness: 6}
      - {points: [[-30, -502], [-62, -534]], thickness: 6}
      - {points: [[-30, -634], [-62, -666]], thickness: 6}
      - {points: [[-30, -766], [-62, -798]], thickness: 6}
      - {points: [[-30, -898], [-62, -930]], thickness: 6}
      # The two ways meet.
      - {points: [[-260, -1110], [-160, -1210], [-65, -1270], [-50, -1320]], smooth: true, thickness: 6}
      - {points: [[260, -1110], [160, -1210], [65, -1270], [50, -1320]], smooth: true, thickness: 6}
    pegs:
      - {at: [-205, -330], radius: 9, restitution: 0.1}
      - {at: [-145, -330], radius: 9, restitution: 0.1}
      - {at: [-85, -330], radius: 9, restitution: 0.1}
      - {at: [-260, -396], radius: 24}
      - {at: [-175, -396], radius: 9, restitution: 0.1}
      - {at: [-115, -396], radius: 9, restitution: 0.1}
      - {at: [-205, -462], radius: 9, restitution: 0.1}
      - {at: [-145, -462], radius: 9, restitution: 0.1}
      - {at: [-85, -462], radius: 9, restitution: 0.1}
      - {at: [-260, -528], radius: 24}
      - {at: [-175, -528], radius: 9, restitution: 0.1}
      - {at: [-115, -528], radius: 9, restitution: 0.1}
      - {at: [-205, -594], radius: 9, restitution: 0.1}
      - {at: [-145, -594], radius: 9, restitution: 0.1}
      - {at: [-85, -594], radius: 9, restitution: 0.1}
      - {at: [-260, -660], radius: 24}
      - {at: [-175, -660], radius: 9, restitution: 0.1}
      - {at: [-115, -660], radius: 9, restitution: 0.1}
      - {at: [-205, -726], radius: 9, restitution: 0.1}
      - {at: [-145, -726], radius: 9, restitution: 0.1}
      - {at: [-85, -726], radius: 9, restitution: 0.1}
      - {at: [-260, -792], radius: 24}
      - {at: [-175, -792], radius: 9, restitution: 0.1}
      - {at: [-115, -792], radius: 9, restitution: 0.1}
      - {at: [-205, -858], radius: 9, restitution: 0.1}
      - {at: [-145, -858], radius: 9, restitution: 0.1}
      - {at: [-85, -858], radius: 9, restitution: 0.1}
      - {at: [-260, -924], radius: 24}
      - {at: [-175, -924], radius: 9, restitution: 0.1}
      - {at: [-115, -924], radius: 9, restitution: 0.1}
      - {at: [-205, -990], radius: 9, restitution: 0.1}
      - {at: [-145, -990], radius: 9, restitution: 0.1}
      - {at: [-85, -990], radius: 9, restitution: 0.1}
    patches:  # snow on the ridge between them
      - {points: [[-30, -1090], [-30, -270], [0, -205], [30, -270], [30, -1090], [0, -1130]], rolling_resistance: 0.02}
  - kind: bowl
    surface: {radius: 170, slope: 0.17, rolling_resistance: 0.016}
    hole: {radius: 15}
    inlet: {at: [0, -150], speed: 410, speed_jitter: 0.08}
  - kind: ramp
    width: 360
    length: 1400
    slope: 0.055
    rolling_resistance: 0
    inlet: {speed: 60, spread: 40}
    paddles:  # See-saws. A marble that lands on a raised end has to tip it, or roll over it.
      - {at: [0, -110], length: 80, thickness: 6, start_angle: 20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [-80, -270], length: 60, thickness: 6, start_angle: -20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [80, -270], length: 60, thickness: 6, start_angle: 20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [0, -470], length: 80, thickness: 6, start_angle: -20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [-80, -630], length: 60, thickness: 6, start_angle: 20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [80, -630], length: 60, thickness: 6, start_angle: -20, swing: [-20, 20], mass: 10, restitution: 0.1}
      - {at: [0, -830], length: 80, thickness: 6, start_angle: 20, swing: [-20, 20], mass: 10, restitution: 0.1}
    walls:
      - {points: [[-180, -150], [-115, -200]], thickness: 6}
      - {points: [[180, -150], [115, -200]], thickness: 6}
      - {points: [[-180, -330], [-50, -400]], thickness: 6}
      - {points: [[180, -330], [50, -400]], thickness: 6}
      - {points: [[-180, -510], [-115, -560]], thickness: 6}
      - {points: [[180, -510], [115, -560]], thickness: 6}
      - {points: [[-180, -690], [-50, -760]], thickness: 6}
      - {points: [[180, -690], [50, -760]], thickness: 6}
      - {points: [[-180, -1120], [-125, -1210], [-70, -1300], [-60, -1400]], smooth: true, thickness: 6}
      - {points: [[180, -1120], [125, -1210], [70, -1300], [60, -1400]], smooth: true, thickness: 6}
    pegs:  # one last chance to trip
      - {at: [-180, -950], radius: 22}
      - {at: [-88, -950], radius: 15}
      - {at: [0, -950], radius: 15}
      - {at: [88, -950], radius: 15}
      - {at: [180, -950], radius: 22}
