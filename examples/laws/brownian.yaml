# Three grains hop at random along each axis. Try --seed 2.
version: 1
duration: 8 s

parts:
  grain:
    copies: 3
    shape: { type: sphere, diameter: 3 mm }
    position: { law: brownian, from: [(index - 1) * 20 mm, 0, 0], hop: [1 mm, 1 mm, 1 mm], rate: 15 Hz }

marks:
  - { type: trail, part: grain-1 }
  - { type: trail, part: grain-2 }
  - { type: trail, part: grain-3 }
  - { type: caption, text: Brownian motion }
