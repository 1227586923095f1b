# A Geneva drive. Its law and its wheel come from a plugin: add --plugin geneva.ts
version: 1
duration: 8 s
options: { view: "65:20" }

parameters:
  n: 5
  rate: 30 rpm
  distance: 80 mm
  pin: 8 mm
  throw: distance * sin(pi / n)

parts:
  wheel:
    shape:
      - { type: geneva-wheel, slots: n, distance: distance, pin: pin }
      - { type: shaft, length: 40 mm, diameter: 14 mm }
    angle: { law: geneva, slots: n, rate: rate }
  crank:
    position: [-9 mm, distance, 0]
    angle: rate * time
    shape:
      - { type: cylinder, length: 8 mm, diameter: 2 * throw + 2 * pin }
      - { type: shaft, length: 30 mm, diameter: 12 mm, origin: end }
    parts:
      roller:
        shape: { type: cylinder, length: 14 mm, diameter: pin, origin: start }
        position: [4 mm, -throw, 0]

marks:
  - { type: value, signal: wheel.angle, text: Wheel, unit: deg }
