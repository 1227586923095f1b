# A pendulum is shortened, taken to the Moon, and then braked. Live edits are recorded like this.
version: 1
duration: 8 s
dynamics:
  links:
    pendulum: { joint: { type: hinge, value: 40 deg }, length: 1 m, radius: 25 mm, mass: 1 kg }
    bob: { parent: pendulum, shape: { type: sphere, diameter: 0.16 } }
  events:
    - { event: set, start: 2 s, link: pendulum, length: 0.5 m }
    - { event: set, start: 4 s, gravity: [0, 0, -1.62] }
    - { event: set, start: 6 s, joint: pendulum, friction: 0.4 }
parts:
  pivot: { shape: { type: cylinder, length: 0.2, diameter: 0.06, axis: y } }
