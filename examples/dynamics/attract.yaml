# A planet on an ellipse round a fixed sun, and a moon that goes round the planet.
version: 1
duration: 8 s
dynamics:
  gravity: 0
  links:
    planet: { shape: { type: sphere, diameter: 0.12 }, mass: 1 kg, position: [1, 0, 0], velocity: [0, 1.1, 0] }
    moon: { shape: { type: sphere, diameter: 0.05 }, mass: 0.01 kg, position: [1.14, 0, 0], velocity: [0, 2.3, 0] }
  events:
    - { event: attract, link: planet, to: [0, 0, 0], strength: 1 N }
    - { event: attract, link: moon, to: [0, 0, 0], strength: 0.01 N }
    - { event: attract, link: moon, other: planet, strength: 0.002 N }
parts:
  sun: { shape: { type: sphere, diameter: 0.3 } }
marks:
  - { type: trail, part: planet }
  - { type: trail, part: moon, seconds: 2 }
