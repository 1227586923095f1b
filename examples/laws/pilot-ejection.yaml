# Does an ejected pilot clear the tail? The problem is Korn and Wait's, as Magnenat-Thalmann and Thalmann cite it.
# The equations are in feet, slugs and seconds, relative to the aircraft. Try --speed 0.2 --set VA=250,
# or --strobe 6 --at 0.45 for a still.
version: 1
duration: 2 s

parameters:
  VA: 900 # the aircraft's speed
  rho: 0.0023769 # the air's density
  S: 10 # the drag area of pilot and seat
  CD: 1
  M: 7
  G: 32.2
  Y1: 4 # the height of the rails
  VE: 40 # the speed along them
  lean: 15 deg # their angle to the vertical

variables:
  flight:
    law: ode
    initial:
      x: 0
      y: 0
      V: hypot(VA - VE * sin(lean), VE * cos(lean))
      theta: atan2(VE * cos(lean), VA - VE * sin(lean))
      free: 0
    define:
      D: rho * CD * S * V^2 / 2
    rates:
      x: V * cos(theta) - VA
      y: V * sin(theta)
      V: free * (-D / M - G * sin(theta))
      theta: free * -G * cos(theta) / V
    events:
      - { when: y >= Y1, set: { free: 1 }, once: true, label: leaves the rails }
  x: flight.x
  y: flight.y

parts:
  aircraft:
    color: lightsteelblue
    shape:
      - { type: capsule, length: 44 ft, diameter: 5 ft, position: [-12 ft, 0, -2 ft] }
      - { type: cone, length: 7 ft, diameter: 4.6 ft, position: [12 ft, 0, -2 ft] }
      - { type: box, size: [9 ft, 34 ft, 0.5 ft], position: [-13 ft, 0, -2.5 ft] }
      - { type: box, size: [4 ft, 14 ft, 0.4 ft], position: [-31 ft, 0, -1.5 ft] }
      - { type: box, size: [5 ft, 0.4 ft, 9.5 ft], position: [-30.5 ft, 0, 3.5 ft], rotation: [0, -15 deg, 0] }
  pilot:
    color: orangered
    position: [x * 1 ft, 0, y * 1 ft]
    rotation: [0, -lean, 0]
    shape:
      - { type: capsule, length: 3.2 ft, diameter: 1.6 ft, axis: z }
      - { type: sphere, diameter: 1.2 ft, position: [0, 0, 2 ft] }

marks:
  - { type: trail, part: pilot }
  - { type: symbol, symbol: cross, at: [-30 ft, 0, 20 ft], end: 0.5 s }
  - { type: label, text: Safe clearance, at: [-30 ft, 0, 20 ft], end: 0.5 s }
  - { type: value, signal: x, text: x (ft) }
  - { type: value, signal: y, text: y (ft) }

cameras:
  side: { azimuth: 12 deg, elevation: 12 deg, target: [-30 ft, 0, 8 ft], extent: [100 ft, 36 ft] }
  behind: { position: "pilot.position + [-22 ft, -7 ft, 4 ft]", target: "pilot.position + [40 ft, 0, -4 ft]" }
cuts:
  - { start: 0.5 s, camera: behind }
