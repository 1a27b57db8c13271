# A coin funnel: nearly flat at the rim, ever steeper towards the throat, so marbles speed up as
# they sink. The slope falls off as the radius to the power 1.2.
format: 2
name: Coin funnel
theme: brass
surface:
  radius: 200
  profile:
    - [13, 0]
    - [18, 6.9]
    - [26, 14.3]
    - [40, 22.2]
    - [60, 29]
    - [90, 35.3]
    - [135, 41.2]
    - [200, 46.4]
  rolling_resistance: 0.004
hole:
  radius: 13
launcher:
  kind: cup
  radius: 185
  angle: 90
  speed: 300
  lanes: 2
  speed_jitter: 0.05
marble:
  radius: 8
  mass: 5.4
  radius_tolerance: 0.01
  mass_tolerance: 0.03
thunderball:
  radius: 16
  mass: 43
