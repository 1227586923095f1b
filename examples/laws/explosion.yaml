# A stack of blocks is blown apart, and the film cuts to a camera that rides one fragment.
version: 1
duration: 2.4 s
options: { speed: 0.4 }

parts:
  block:
    copies: 64
    shape: { type: box, size: 0.196 m }
    position: 0.2 m * [mod(index, 4) - 1.5, mod(floor(index / 4), 4) - 1.5, floor(index / 16) + 0.49]

explosions:
  - { parts: block-*, start: 0.3 s, centre: [0, 0, -0.5 m], speed: 5 m/s, spin: 1 turn/s, floor: 0 }

marks:
  - { type: ground }
  - { type: caption, text: Seen from one of the fragments, start: 0.8 s, end: 1.4 s }

cameras:
  outside: { position: [3 m, -4.6 m, 2 m], target: [0, 0, 0.8 m] }
  aboard: { ride: block-52, position: [0.25 m, -0.25 m, 0.25 m], target: [0, 0, 0.6 m], fieldOfView: 70 deg }
cuts:
  - { start: 0.8 s, camera: aboard }
  - { start: 1.4 s, camera: outside }
