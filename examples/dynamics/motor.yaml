# Motors move a URDF arm, which knocks a crate over. Each reports the torque that it needs.
version: 1
duration: 4 s
dynamics:
  walls:
    floor: { friction: 0.4 }
  links:
    arm: { file: ../robots/arm.urdf, joints: { waist: -60 deg, shoulder: 45 deg, wrist: -45 deg } }
    crate: { shape: { type: box, size: [0.09, 0.09, 0.16] }, position: [0.4, 0, 0.08], mass: 0.5 kg, color: "#5b9a68" }
  events:
    - { event: motor, joint: arm.waist, value: { law: ease, to: 60 deg, start: 0.5 s, duration: 2.5 s } }
    - { event: motor, joint: arm.shoulder, value: 45 deg }
    - { event: motor, joint: arm.elbow, value: 0 }
    - { event: motor, joint: arm.wrist, value: -45 deg }
    - { event: motor, joint: arm.grip, value: 5 mm }
    - { event: collide, links: arm, with: crate }
marks:
  - { type: value, signal: arm.waist.torque }
  - { type: value, signal: arm.shoulder.torque }
