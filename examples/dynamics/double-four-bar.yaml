# IFToMM benchmark A02. It passes through a singular position each time the cranks are level.
version: 1
up: y
duration: 10 s
options: { view: front }
parameters:
  gravity: 9.81
dynamics:
  gravity: gravity
  step: 0.5 ms
  links:
    crank1: &crank
      joint: { type: hinge, speed: -1 }
      to: [0, 1, 0]
      radius: 0.03
      mass: 1 kg
      inertia: [1/12, 0, 1/12] # a slender rod
    crank2: { <<: *crank, position: [1, 0, 0] }
    crank3: { <<: *crank, position: [2, 0, 0] }
    coupler1: &coupler
      parent: crank1
      joint: { type: hinge, speed: 1 }
      to: [1, 0, 0]
      radius: 0.025
      mass: 1 kg
      inertia: [0, 1/12, 1/12]
    coupler2: { <<: *coupler, parent: crank2 }
  loops:
    pin1: { link: coupler1, other: crank2 }
    pin2: { link: coupler2, other: crank3 }
  points:
    tip: { link: crank1 }
parts:
  pivot: { copies: 3, shape: { type: cylinder, length: 0.12, diameter: 0.11, axis: z }, position: [index, 0, 0] }
marks:
  - { type: trail, part: crank1, at: [0, 1, 0], seconds: 0.5 }
  - { type: value, signal: energy }
