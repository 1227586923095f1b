# IFToMM benchmark A01: a point mass on a massless rod, released from the horizontal.
version: 1
up: y
duration: 10 s
options: { view: front }
dynamics:
  links:
    rod:
      joint: hinge
      to: [-1, 0, 0]
      radius: 8 mm
      shape: { type: sphere, diameter: 0.14, position: [-1, 0, 0] }
      mass: 1 kg
      centre: [-1, 0, 0]
      inertia: 0
  points:
    tip: { link: rod }
parts:
  pivot: { shape: { type: cylinder, length: 0.08, diameter: 0.07, axis: z } }
marks:
  - { type: trail, part: rod, at: [-1, 0, 0], seconds: 0.5 }
  - { type: value, signal: energy }
