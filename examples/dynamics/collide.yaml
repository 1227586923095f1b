# Three balls of different elasticity, and a fourth that is rolled into them.
version: 1
duration: 4 s
dynamics:
  walls:
    floor: {}
    back: { position: [0.9, 0, 0.15], shape: { type: box, size: [0.05, 1.6, 0.3] }, elasticity: 0.7 }
  links:
    lively: &ball { shape: { type: sphere, diameter: 0.16 }, mass: 0.3 kg, position: [0, 0, 1] }
    middling: { <<: *ball, position: [0.3, 0.03, 1] }
    dead: { <<: *ball, position: [0.6, -0.03, 1] }
    rolled: { <<: *ball, position: [-1.6, 0.02, 0.08], velocity: [1.1, 0, 0], mass: 1 kg }
  events:
    - { event: collide, links: lively, with: floor, elasticity: 0.8 }
    - { event: collide, links: middling, with: floor, elasticity: 0.5 }
    - { event: collide, links: all, with: all, elasticity: 0.9, friction: 0.05 }
