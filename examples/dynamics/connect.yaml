# A load is handed from one pendulum to another, as the two come together.
version: 1
duration: 4 s
dynamics:
  links:
    left: { joint: { type: hinge, value: 35 deg }, length: 1, radius: 0.025, mass: 2 kg }
    right: { position: [1.15, 0, 0], joint: { type: hinge, value: -35 deg }, length: 1, radius: 0.025, mass: 2 kg }
    load: { parent: left, joint: { type: hinge, damping: 0.02 }, length: 0.15, radius: 0.06, mass: 0.4 kg }
  events:
    - { event: connect, link: load, parent: right, start: 0.8 s, reach: 0.1 s }
parts:
  beam: { shape: { type: box, size: [1.5, 0.1, 0.06] }, position: [0.575, 0, 0.03] }
