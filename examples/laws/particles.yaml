# A nozzle drives past and sprays a plate. The camera follows the centre of the drops.
version: 1
duration: 8 s

variables:
  place: { law: linear, from: [-1.5, 0, 0.25], to: [1.5, 0, 0.25] }

parts:
  floor:
    shape: { type: box, size: [6 m, 2 m, 40 mm] }
    position: [0.6 m, 0, -20 mm]
    color: gainsboro
    backdrop: true
  nozzle:
    position: place
    shape:
      - { type: cone, length: 0.25 m, diameter: 0.2 m, tip: 0.3, axis: z, origin: end }
  spray:
    color: dodgerblue
    shape: { type: sphere, diameter: 22 mm }
    particles:
      count: 10000
      duration: 8 s
      life: 1.6 s
      from: place
      velocity: [1, 0, 4.6]
      spread: 11 deg
      variation: 0.1
      acceleration: [0, 0, -9.81]
      floor: 11 mm

cameras:
  main: { follow: spray, extent: 2.2 m }
