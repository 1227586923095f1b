# A robot hand sets a drum module into a copier, as in Noma and Kunii's figure 11.
# Triangles mark the three screws on the module, and their holes in the base.
version: 1
duration: 8 s

variables:
  wrist:
    - { law: ease, from: [0.42, 0, 0.52], to: [0, 0, 0.52], start: 0.5 s, end: 2.5 s }
    - { law: ease, to: [0, 0, 0.23], end: 4.5 s }
    - { law: ease, to: [0, 0, 0.52], start: 5.6 s, end: 7.4 s }
  grip: { law: ease, from: 86 mm, to: 104 mm, start: 4.8 s, end: 5.4 s }

parts:
  base:
    hiddenEdges: true
    shape:
      - { type: box, size: [300 mm, 440 mm, 40 mm], position: [0, 0, 20 mm] }
      - { type: box, size: [20 mm, 440 mm, 90 mm], position: [-140 mm, 0, 85 mm] }
      - { type: box, size: [20 mm, 440 mm, 90 mm], position: [140 mm, 0, 85 mm] }
  paper-feed:
    shape: { type: box, size: [160 mm, 440 mm, 200 mm] }
    position: [-230 mm, 0, 100 mm]
  module:
    position: { law: expression, value: "wrist - [0, 0, 190 mm]", end: 4.5 s }
    hiddenEdges: true
    shape:
      - { type: box, size: [220 mm, 380 mm, 14 mm], position: [0, 0, 7 mm] }
      - { type: box, size: [160 mm, 16 mm, 130 mm], position: [0, -160 mm, 79 mm] }
      - { type: box, size: [160 mm, 16 mm, 130 mm], position: [0, 160 mm, 79 mm] }
      - { type: box, size: [160 mm, 336 mm, 16 mm], position: [0, 0, 152 mm] }
    parts:
      drum:
        shape: { type: cylinder, length: 304 mm, diameter: 110 mm, axis: y }
        position: [0, 0, 78 mm]
  hand:
    position: wrist
    hatch: cross
    shape:
      - { type: box, size: [230 mm, 70 mm, 30 mm] }
      - { type: cylinder, length: 150 mm, diameter: 56 mm, axis: z, origin: start }
    parts:
      finger:
        copies: 2
        hatch: cross
        shape: { type: box, size: [12 mm, 60 mm, 50 mm] }
        position: [(2 * index - 1) * grip, 0, -40 mm]

marks:
  - { type: symbol, symbol: triangle, color: red, part: module, at: [95 mm, -170 mm, 0] }
  - { type: symbol, symbol: triangle, color: red, part: module, at: [95 mm, 170 mm, 0] }
  - { type: symbol, symbol: triangle, color: red, part: module, at: [-95 mm, 0, 0] }
  - { type: symbol, symbol: triangle, color: red, part: base, at: [95 mm, -170 mm, 40 mm] }
  - { type: symbol, symbol: triangle, color: red, part: base, at: [95 mm, 170 mm, 40 mm] }
  - { type: symbol, symbol: triangle, color: red, part: base, at: [-95 mm, 0, 40 mm] }
  - { type: caption, text: Bring the drum module over the base, end: 2.5 s }
  - { type: caption, text: Lower it until the screws meet their holes, start: 2.5 s, end: 4.8 s }
  - { type: caption, text: Let go and withdraw, start: 4.8 s }
