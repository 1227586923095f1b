# IFToMM benchmark A04: a loop of six hinges that can move only because one of its constraints is redundant.
version: 1
up: y
duration: 10 s
dynamics:
  links:
    bar1:
      joint: { type: hinge, axis: y }
      shape: { type: box, size: [1, 0.1, 0.1], origin: start, axis: x }
      mass: 1 kg
    bar2:
      parent: bar1
      position: [1, 0, 0]
      joint: { type: hinge, axis: z }
      shape: { type: box, size: [1, 0.1, 0.1], origin: start, axis: -y }
      mass: 1 kg
    bar3:
      parent: bar2
      position: [0, -1, 0]
      joint: { type: hinge, axis: x }
      shape: { type: box, size: [1, 0.1, 0.1], origin: start, axis: z }
      mass: 1 kg
    bar4:
      parent: bar3
      position: [0, 0, 1]
      joint: { type: hinge, axis: y }
      shape: { type: box, size: [1, 0.1, 0.1], origin: start, axis: -x }
      mass: 1 kg
    bar5:
      parent: bar4
      position: [-1, 0, 0]
      joint: { type: hinge, axis: z }
      shape: { type: box, size: [1, 0.1, 0.1], origin: start, axis: y }
      mass: 1 kg
  loops:
    ground: { link: bar5, at: [0, 1, 0], type: hinge, axis: x }
  points:
    tip: { link: bar3, at: origin }
parts:
  support: { copies: 2, shape: { type: sphere, diameter: 0.2 }, position: [0, 0, index] }
marks:
  - { type: trail, part: bar3 }
