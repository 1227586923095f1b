# Two spheres collide, with the masses, places and speeds of Magnenat-Thalmann and Thalmann's example.
# Try --set e=0 for a plastic impact.
version: 1
duration: 7 s

parameters:
  e: 1
  R1: 12
  R2: 8

variables:
  impact:
    law: collision
    restitution: e
    bodies:
      heavy: { mass: 3, radius: R1, position: [-100, -100, 0], velocity: [25, 25, 0] }
      light: { mass: 1, radius: R2, position: [141.4, 0, 0], velocity: [-35.3, 0, 0] }

parts:
  heavy: { shape: { type: sphere, diameter: 2 * R1 }, position: impact.heavy.position, color: darkorange }
  light: { shape: { type: sphere, diameter: 2 * R2 }, position: impact.light.position, color: steelblue }

marks:
  - { type: ground, height: -R1 }
  - { type: trail, part: heavy, color: darkorange }
  - { type: trail, part: light, color: steelblue }
  - { type: arrow, part: heavy, vector: impact.heavy.velocity * 1 s, color: black }
  - { type: arrow, part: light, vector: impact.light.velocity * 1 s, color: black }
  - { type: value, signal: impact.energy, text: Kinetic energy }

cameras:
  above: { azimuth: 0, elevation: 50 deg }
