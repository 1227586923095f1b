# A scene to start from. Watch it as you edit:  animengine view scene.yaml
# Make a video:  animengine render scene.yaml -o scene.mp4 --set speed=30rpm
version: 1
duration: 6 s

# Constants, which --set can change. A bare number is in metres, seconds or radians.
parameters:
  speed: 20 rpm
  bore: 20 mm

parts:
  shaft:
    # A template, centred on the part and lying along x.
    shape: { type: shaft, length: 160 mm, diameter: bore }
    # Any value can be an expression of time…
    angle: speed * time
    # Children move with their parent.
    parts:
      gear:
        shape: { type: gear, module: 3 mm, teeth: 24, bore: bore }
        # …or follow a law: linear, ease, oscillation, keyframes, gravity, ode and others.
        position: { law: ease, from: [130 mm, 0, 0], to: [0, 0, 0], start: 1 s, end: 3 s }

  # Any file that animengine reads can be placed too:
  # housing: { file: housing.step, opacity: 0.3 }

marks:
  - { type: centreline, part: shaft }
  - { type: label, text: 24 teeth, at: [0, 0, 36 mm], start: 3 s }
  - { type: value, signal: shaft.angle, unit: deg }
  - { type: caption, text: Slide the gear onto the shaft }

# With no camera, the action is framed for you.
# cameras:
#   main: { azimuth: 30 deg + 5 deg/s * time }

# Defaults for any command-line option.
# options: { size: 1280x720, theme: dark }
