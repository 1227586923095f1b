# A stone arch, broken most finely at its crown, and built again by two robots.
version: 1
up: y

rebuild:
  file: arch.obj
  options: { unit: m }
  pieces: 24
  impact: [0, 1, 0]
  color: "#9aa7b4"
  dockAngle: 70 deg
  pieceKeys:
    # Take longer over the last stretch, and pause just off the ground.
    - { name: approach, time: 0.73 }
    - { time: 0.35, reference: start, along: up, length: 50 mm }

marks:
  - { type: ground }
