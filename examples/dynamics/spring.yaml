# An elastic pendulum, tuned so that bouncing turns into swinging and back.
version: 1
duration: 10 s
dynamics:
  links:
    bob: { shape: { type: sphere, diameter: 0.18 }, mass: 1 kg, position: [0.05, 0, -1.25] }
  events:
    - { event: spring, link: bob, to: [0, 0, 0], length: 0.75 m, stiffness: 39.24 N/m }
parts:
  ceiling: { shape: { type: box, size: [0.4, 0.3, 0.03] } }
marks:
  - { type: trail, part: bob, seconds: 2 }
