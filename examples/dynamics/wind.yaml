# Gusts lift a chain. A link that lies along the wind feels none of it.
version: 1
duration: 6 s
dynamics:
  links:
    top: &link { joint: { type: hinge, damping: 0.03 }, length: 0.25, radius: 0.025, mass: 0.2 kg }
    upper: { <<: *link, parent: top }
    lower: { <<: *link, parent: upper }
    bottom: { <<: *link, parent: lower }
  events:
    - { event: wind, start: 0.5 s, end: 4 s, force: ["1.8 + 1.2 * sin(3 * time)", 0, 0] }
parts:
  pivot: { shape: { type: cylinder, length: 0.2, diameter: 0.04, axis: y } }
