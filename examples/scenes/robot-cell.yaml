# Other files, placed in one scene: a CAD assembly that assembles itself, and a robot whose joints follow laws.
version: 1
duration: 8 s

parts:
  bench:
    shape: { type: box, size: [1.1 m, 0.6 m, 30 mm] }
    position: [0.25 m, 0, -15 mm]
    color: gainsboro
  arm:
    file: ../robots/arm.urdf
    joints:
      waist: { law: keyframes, interpolation: ease, keys: [[0, -80 deg], [3, 0], [6, 0], [8, -80 deg]] }
      shoulder: { law: keyframes, interpolation: ease, keys: [[2, 0], [4, 30 deg], [5, 30 deg], [7, 0]] }
      elbow: 70 deg
      wrist: 180 deg - arm.shoulder - arm.elbow
  gearbox:
    file: ../gearbox.step
    options: { motion: turntable }
    position: [0.55 m, 0, 0]

cameras:
  wide: {}
  close: { follow: gearbox, target: [0, 0, 0.12 m], extent: 0.5 m, azimuth: -30 deg }
cuts:
  - { start: 3.5 s, camera: close }
  - { start: 6 s, camera: wide }
