# The lower link is turned level and kept so, while the upper one goes on swinging.
version: 1
duration: 5 s
dynamics:
  links:
    upper: { joint: { type: hinge, value: 45 deg }, length: 0.8, mass: 3 kg }
    lower: { parent: upper, joint: ball, length: 0.5, radius: 0.035, mass: 0.5 kg }
  events:
    - { event: direction, link: lower, to: x, start: 1 s, end: 4 s, reach: 0.8 s }
parts:
  pivot: { shape: { type: cylinder, length: 0.2, diameter: 0.06, axis: y } }
