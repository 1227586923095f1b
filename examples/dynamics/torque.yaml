# A reaction wheel: spinning it up turns the satellite the other way, and braking it stops the turn.
version: 1
duration: 5 s
dynamics:
  gravity: 0
  links:
    satellite:
      mass: 20 kg
      shape: [{ type: box, size: [0.5, 0.5, 0.4] }, { type: box, size: [1.8, 0.3, 0.02] }]
    wheel:
      parent: satellite
      position: [0, 0, 0.25]
      joint: { type: hinge, axis: z }
      mass: 12 kg
      shape: { type: cylinder, length: 0.08, diameter: 0.5, axis: z, spinLine: 1 }
  events:
    - { event: torque, link: wheel, torque: [0, 0, 1], start: 0.5 s, end: 2.5 s }
    - { event: torque, link: wheel, torque: [0, 0, -1], start: 2.5 s, end: 4.5 s }
marks:
  - { type: value, signal: wheel.velocity, unit: rpm }
