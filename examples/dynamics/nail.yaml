# A thrown rod is caught by one end and drawn to a peg, where it hangs.
version: 1
duration: 4 s
dynamics:
  arrows: 1.5 cm/N
  links:
    rod: { length: 0.6, mass: 1 kg, velocity: [1.2, 0, 3], spin: [0, 5, 0] }
  events:
    - { event: nail, link: rod, at: origin, to: [1.3, 0, 0.4], start: 0.3 s, reach: 0.8 s }
marks:
  - { type: symbol, symbol: cross, at: [1.3, 0, 0.4] }
  - { type: trail, part: rod }
