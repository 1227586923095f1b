# A flying trapeze act, by physics alone. Nothing places the flyer: motors only bend the shoulders, hips and knees,
# as muscles do. The somersault comes from the swing, and speeds up because the flyer tucks.
# Open it with "animengine view", and see what a tenth of a second does to the catch.
version: 1
duration: 6.5 s
parameters:
  release: 1.54 # when the flyer lets go
  catch: 2.4
  catcherX: 8.34
  catcherZ: 7.58
dynamics:
  links:
    trapeze:
      position: [0, 0, 9]
      joint: { type: hinge, value: 66 deg }
      mass: 5 kg
      color: "#59636e"
      shape:
        - { type: cylinder, length: 3.2, diameter: 0.03, axis: z, position: [0, 0.42, -1.6] }
        - { type: cylinder, length: 3.2, diameter: 0.03, axis: z, position: [0, -0.42, -1.6] }
        - { type: capsule, length: 0.95, diameter: 0.05, axis: y, position: [0, 0, -3.2] }
    arms:
      parent: trapeze
      position: [0, 0, -3.2]
      joint: { type: hinge, value: -16 deg }
      mass: 6 kg
      color: &skin "#e9b996"
      shape: &arms
        - { type: capsule, length: 0.66, diameter: 0.09, axis: [0, -0.08, 1], position: [0, 0.17, -0.29] }
        - { type: capsule, length: 0.66, diameter: 0.09, axis: [0, 0.08, 1], position: [0, -0.17, -0.29] }
    torso:
      parent: arms
      position: [0, 0, -0.58]
      joint: { type: hinge, name: shoulder, value: -40 deg }
      mass: 27 kg
      color: &red "#d8473f"
      shape: &torso
        - { type: capsule, size: [0.62, 0.3, 0.22], axis: z, position: [0, 0, -0.26] }
        - { type: capsule, length: 0.5, diameter: 0.16, axis: y, position: [0, 0, -0.03] }
    head:
      {
        parent: torso,
        position: [0.01, 0, 0.17],
        mass: 4 kg,
        color: *skin,
        shape: &head { type: sphere, size: [0.21, 0.19, 0.24] },
      }
    thighs:
      parent: torso
      position: [0, 0, -0.5]
      joint: { type: hinge, name: hip }
      mass: 15 kg
      color: *red
      shape: &thighs
        - { type: capsule, length: 0.56, diameter: 0.15, axis: z, position: [0, 0.08, -0.21] }
        - { type: capsule, length: 0.56, diameter: 0.15, axis: z, position: [0, -0.08, -0.21] }
    shins:
      parent: thighs
      position: [0, 0, -0.43]
      joint: { type: hinge, name: knee }
      mass: 7 kg
      color: "#f3eee4"
      shape: &shins
        - { type: capsule, length: 0.52, diameter: 0.11, axis: z, position: [0, 0.08, -0.21] }
        - { type: capsule, length: 0.52, diameter: 0.11, axis: z, position: [0, -0.08, -0.21] }
        - { type: capsule, length: 0.22, diameter: 0.075, axis: [1, 0, -0.9], position: [0.05, 0.08, -0.48] }
        - { type: capsule, length: 0.22, diameter: 0.075, axis: [1, 0, -0.9], position: [0.05, -0.08, -0.48] }

    # The catcher hangs head down, by the knees.
    cradle:
      position: [catcherX, 0, catcherZ]
      joint: { type: hinge, value: -55 deg }
      mass: 5 kg
      color: "#59636e"
      shape:
        - { type: cylinder, length: 2, diameter: 0.03, axis: z, position: [0, 0.42, -1] }
        - { type: cylinder, length: 2, diameter: 0.03, axis: z, position: [0, -0.42, -1] }
        - { type: capsule, length: 0.95, diameter: 0.05, axis: y, position: [0, 0, -2] }
    catcherShins:
      {
        parent: cradle,
        position: [-0.05, 0, -1.93],
        rotation: [0, 70 deg, 180 deg],
        mass: 9 kg,
        color: "#f3eee4",
        shape: *shins,
      }
    catcherThighs:
      parent: cradle
      position: [-0.05, 0, -1.93]
      joint: { type: hinge, damping: 40 }
      mass: 19 kg
      color: &blue "#2f6fb5"
      shape: *thighs
    catcherTorso:
      {
        parent: catcherThighs,
        position: [0, 0, -0.93],
        rotation: [0, 180 deg, 0],
        mass: 40 kg,
        color: *blue,
        shape: *torso,
      }
    catcherHead: { parent: catcherTorso, position: [0.01, 0, 0.17], mass: 5 kg, color: *skin, shape: *head }
    catcherArms:
      parent: catcherTorso
      rotation: [0, 180 deg, 0]
      joint: { type: hinge, damping: 8 }
      mass: 8 kg
      color: *skin
      shape: *arms
  points:
    hands: { link: arms, at: origin }
    catcherHands: { link: catcherArms, at: [0, 0, -0.58] }
  events:
    - event: motor
      joint: hip
      value:
        law: keyframes
        interpolation: ease
        keys:
          [
            [0, 0],
            [0.4, -35 deg],
            [release + 0.15, 20 deg],
            [release + 0.4, -115 deg],
            [catch - 0.3, -115 deg],
            [catch, -10 deg],
          ]
    - event: motor
      joint: knee
      value:
        law: keyframes
        interpolation: ease
        keys: [[0, 0], [release - 0.15, 10 deg], [release + 0.25, 125 deg], [catch - 0.3, 125 deg], [catch, 15 deg]]
    - event: motor
      joint: shoulder
      value:
        law: keyframes
        interpolation: ease
        keys:
          [
            [0, -40 deg],
            [0.6, 0],
            [release + 0.06, 0],
            [release + 0.3, -130 deg],
            [catch - 0.3, -130 deg],
            [catch, -25 deg],
          ]
    - { event: motor, name: wait, joint: cradle, speed: 0, end: 0.3 }
    - { event: disconnect, name: release, link: arms, start: release }
    - {
        event: connect,
        name: catch,
        link: arms,
        parent: catcherArms,
        parentAt: [0, 0, -0.58],
        start: catch,
        reach: 0.1 s,
      }
parts:
  rigging:
    color: "#aab3bd"
    shape:
      - { type: cylinder, length: 1.5, diameter: 0.1, axis: y, position: [0, 0, 9] }
      - { type: cylinder, length: 1.5, diameter: 0.1, axis: y, position: [catcherX, 0, catcherZ] }
      - { type: box, size: [13, 0.1, 0.14], position: [2.2, 0.75, 9] }
      - { type: box, size: [0.1, 0.1, 9 - catcherZ], position: [catcherX, 0.75, (9 + catcherZ) / 2] }
      - { type: box, size: [0.1, 0.1, 3.4], position: [-4.25, 0.75, 7.3] }
  board: { color: "#c9a66b", shape: { type: box, size: [0.6, 1.6, 0.08], position: [-4.15, 0, 5.62] } }
cameras:
  audience:
    azimuth: 22 deg
    elevation: 12 deg
    target:
      {
        law: keyframes,
        interpolation: spline,
        keys: [[0, [-0.5, 0, 6.3]], [1.2, [3, 0, 6]], [2.3, [6, 0, 5.4]], [3.6, [8.5, 0, 5.2]], [6.5, [5.5, 0, 5.2]]],
      }
    extent: { law: keyframes, interpolation: ease, keys: [[0, 5.6], [2, 4.6], [3.2, 6], [6.5, 8.5]] }
marks:
  - { type: trail, part: torso, at: [0, 0, -0.3], seconds: 1.3, color: *red }
  - { type: caption, text: The swing, end: release }
  - { type: caption, text: Release and somersault, start: release, end: catch }
  - { type: caption, text: The catch, start: catch }
