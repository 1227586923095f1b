# Rings are set onto a shaft, as in Noma and Kunii's figure 12.
version: 1
duration: 7 s

parts:
  shaft:
    shape:
      - { type: shaft, length: 170 mm, diameter: 24 mm, origin: start }
      - { type: shaft, length: 16 mm, diameter: 44 mm, origin: end }
  ring:
    copies: 4
    shape: { type: ring, length: 18 mm, diameter: 76 mm - index * 8 mm, bore: 24 mm }
    position:
      - law: ease
        start: index * 1.4 s
        duration: 0.8 s
        from: [200 mm + index * 30 mm, 0, 80 mm]
        to: [200 mm + index * 30 mm, 0, 0]
      - { law: ease, duration: 1.4 s, to: [9 mm + index * 18 mm, 0, 0] }

marks:
  - { type: line, style: centre, points: [{ at: [-45 mm, 0, 0] }, { at: [320 mm, 0, 0] }] }
  - { type: label, text: Shoulder, part: shaft, at: [-8 mm, 0, 22 mm], end: 1.8 s }
  - { type: caption, text: Slide each ring up to the one before it }
