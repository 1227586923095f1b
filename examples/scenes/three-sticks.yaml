# Each stick lies over the next and under the one before it, so no order of whole sticks can paint them.
version: 1
duration: 4 s

parts:
  first:
    color: "#5b9bd5"
    parts:
      first-stick: &stick
        shape: { type: box, length: 200 mm, width: 14 mm, height: 8 mm }
        rotation: [0, 9 deg, 0]
        position:
          - { law: ease, duration: 2 s, from: [-25 mm, 30 mm, 0], to: [25 mm, 38 mm, 0] }
          - { law: ease, duration: 2 s, to: [-25 mm, 30 mm, 0] }
  second:
    color: "#e8b04a"
    rotation: [0, 0, 120 deg]
    parts: { second-stick: *stick }
  third:
    color: "#4aa585"
    rotation: [0, 0, 240 deg]
    parts: { third-stick: *stick }
