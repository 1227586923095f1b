# Stage separation. The push moves both stages, and the total momentum stays as it was.
version: 1
duration: 3 s
dynamics:
  gravity: 0
  arrows: 1 cm/N
  links:
    booster:
      {
        shape: { type: cylinder, length: 1.2, diameter: 0.35, spinLine: 1 },
        mass: 40 kg,
        velocity: [0.3, 0, 0],
        spin: [1, 0, 0],
      }
    capsule:
      { parent: booster, position: [0.85, 0, 0], shape: { type: cone, length: 0.5, diameter: 0.35 }, mass: 20 kg }
  events:
    - { event: disconnect, link: capsule, start: 1 s, duration: 0.3 s, push: [60 N, 0, 0] }
marks:
  - { type: value, signal: momentum.x }
