# Three grains hop at random along each axis. Try --seed 2.
version: 1
duration: 8 s

parts:
  grain:
    copies: 3
    color: if(index == 0, steelblue, if(index == 1, darkorange, seagreen))
    shape: { type: sphere, diameter: 3 mm }
    position: { law: brownian, from: [(index - 1) * 20 mm, 0, 0], hop: [1 mm, 1 mm, 1 mm], rate: 15 Hz }

marks:
  - { type: trail, part: grain-1, color: steelblue }
  - { type: trail, part: grain-2, color: darkorange }
  - { type: trail, part: grain-3, color: seagreen }
  - { type: caption, text: Brownian motion }
