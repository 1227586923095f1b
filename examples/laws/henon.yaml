# The Hénon map leaves a particle at each iterate, and its attractor appears.
version: 1
duration: 8 s
options: { view: front }

parameters: { a: 1.4, b: 0.3, rate: 300 Hz }

variables:
  map: { law: henon, a: a, b: b, rate: rate }

parts:
  iterates:
    color: royalblue
    shape: { type: sphere, diameter: 0.014 }
    particles: { count: 8 s * rate, duration: 8 s, from: [map.x, 0, 2 * map.y] }

marks:
  - { type: line, style: centre, points: [{ at: [-1.4, 0, 0] }, { at: [1.4, 0, 0] }] }
  - { type: line, style: centre, points: [{ at: [0, 0, -0.85] }, { at: [0, 0, 0.85] }] }
  - { type: value, signal: iterates.count, text: Iterates }
  - { type: caption, text: "x ← 1 + y − a x²,   y ← b x" }
