# Needs its plugin: animengine render buoyancy.yaml --plugin buoyancy.ts -o float.mp4
version: 1
duration: 4 s
dynamics:
  arrows: true
  links:
    ball: { shape: { type: sphere, diameter: 0.2 }, density: 500, position: [0, 0, 0.4] }
  events:
    - { event: buoyancy, link: ball, radius: 0.1 }
parts:
  water: { shape: { type: box, size: [0.7, 0.7, 0.4] }, position: [0, 0, -0.2], color: "#7fb2d9", opacity: 0.35 }
