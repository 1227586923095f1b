# Other files, placed in one scene: a CAD assembly that assembles itself, and a robot whose joints follow laws.
version: 1

parts:
  bench:
    shape: { type: box, size: [0.9 m, 0.5 m, 30 mm] }
    position: [0.25 m, 0, -15 mm]
    color: gainsboro
  gearbox:
    file: ../gearbox.step
    options: { motion: assemble }
    speed: 6
    position: [0.44 m, 0, 0]
  arm:
    file: ../robots/arm.urdf
    joints:
      waist: { law: ease, from: -70 deg, to: 0, start: 9 s, end: 11 s }
      shoulder: { law: ease, from: -15 deg, to: 35 deg, start: 10 s, end: 12.5 s }
      elbow: -0.4 * arm.shoulder
      wrist: -arm.shoulder - arm.elbow # keeps the hand level

cameras:
  wide: {}
  close: { follow: gearbox, target: [0, 0, 0.15 m], extent: 0.42 m }
cuts:
  - { start: 2 s, camera: close }
  - { start: 9 s, camera: wide }
