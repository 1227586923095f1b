# A two-stage reduction. Only the pinion is driven: each other gear is placed and turned by the one it meshes with.
version: 1
duration: 8 s

parameters:
  speed: 45 rpm
  m: 2 mm

parts:
  pinion:
    shape:
      - { type: gear, module: m, teeth: 16, axis: y }
      - { type: shaft, length: 70 mm, diameter: 10 mm, axis: y }
    angle: speed * time
  layshaft:
    shape:
      - { type: gear, module: m, teeth: 48, axis: y }
      - { type: gear, module: m, teeth: 18, axis: y, position: [0, -18 mm, 0] }
      - { type: shaft, length: 70 mm, diameter: 12 mm, axis: y }
    meshesWith: pinion
    meshDirection: 200 deg
  wheel:
    shape:
      - { type: gear, module: m, teeth: 54, axis: y }
      - { type: shaft, length: 70 mm, diameter: 18 mm, axis: y }
    meshesWith: layshaft
    meshDirection: 160 deg

marks:
  - { type: centreline, part: pinion, axis: y }
  - { type: centreline, part: wheel, axis: y }
  - { type: value, signal: pinion.angle, text: Input, unit: turn }
  - { type: value, signal: wheel.angle, text: Output, unit: turn }
  - { type: caption, text: "Two stages, 9 : 1" }

cameras:
  main: { azimuth: { law: ease, from: -25 deg, to: 25 deg }, elevation: 18 deg }
