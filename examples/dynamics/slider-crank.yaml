# The IFToMM spatial slider-crank. Only the crank is given a speed; the loop gives the others theirs.
version: 1
duration: 5 s
dynamics:
  links:
    crank:
      position: [0, 0.1, 0.12]
      joint: { type: hinge, axis: x, speed: 6 }
      to: [0, 0, 0.08]
      radius: 9 mm
      mass: 0.12 kg
      inertia: [1e-4, 1e-4, 1e-5]
    slider:
      position: [0.2, 0, 0]
      joint: { type: slide, axis: x }
      shape: { type: box, size: [0.06, 0.035, 0.03] }
      mass: 2 kg
    rod:
      parent: slider
      # A universal joint: two hinges. At the start they point the rod at the crank pin.
      rotation: ["atan2(0.2, 0.1)", 0, 0]
      joint: [{ type: hinge, axis: x }, { type: hinge, axis: z, value: "acos(-0.2 / 0.3)" }]
      to: [0.3, 0, 0]
      radius: 6 mm
      mass: 0.5 kg
      inertia: [4e-4, 4e-3, 4e-3]
  loops:
    pin: { link: rod, other: crank }
parts:
  rail: { shape: { type: box, size: [0.26, 0.02, 0.01] }, position: [0.24, 0, -0.02] }
  bearing: { shape: { type: cylinder, length: 0.03, diameter: 0.035 }, position: [-0.02, 0.1, 0.12] }
marks:
  - { type: trail, part: crank, at: [0, 0, 0.08] }
