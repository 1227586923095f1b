# A push at the lower end of a pendulum, which swells and fades.
version: 1
duration: 5 s
dynamics:
  arrows: 4 cm/N
  links:
    pendulum: { joint: { type: hinge, damping: 0.3 }, length: 1 m, mass: 2 kg }
  events:
    - event: force
      link: pendulum
      at: end
      start: 0.5 s
      end: 2.5 s
      force: { law: keyframes, interpolation: ease, keys: [[0, [0, 0, 0]], [1, [12, 0, 0]], [2, [0, 0, 0]]] }
parts:
  pivot: { shape: { type: cylinder, length: 0.2, diameter: 0.06, axis: y } }
