# Every later release must follow this file. Do not edit it.
version: 1
title: Clamp
revision: B
names: { "bolt*": M6 bolt }
flexible: []

steps:
  - title: Base
    parts: [base]
  - title: Lid
    parts: [lid]
    from: +z
  - title: Washer × 2
    parts: [washer 11, washer 21]
    from: +z
  - title: Bolt × 2
    parts: [bolt 1, bolt 2]
    from: +z
  - title: Washer × 2
    parts: [washer 12, washer 22]
    from: -z
  - title: Nut × 2
    parts: [nut 1, nut 2]
    note: Tighten in turn.
    tools: [10 mm spanner]
    torque: 8 N·m
    extras: [{ name: Thread lock, quantity: 1, unit: ml }]
    from: -z

# What the planner found. Depths are in metres.
kept: []
unresolved: []
allowances:
  - { parts: [bolt 1, nut 1], depth: 0.0005 }
  - { parts: [bolt 2, nut 2], depth: 0.0005 }

# How parts are known again after a new export: id, name, size, area and centre, in mm. Leave this as it is.
model:
  - [base, Base, 116.9, 14760, 0, 0, -4]
  - [lid, Lid, 66.87, 5640, 0, 0, 3]
  - [bolt 1, Bolt, 33.12, 731.4, -15, 0, 0.28]
  - [washer 11, Washer, 12.09, 247.4, -15, 0, 6.75]
  - [washer 12, Washer, 12.09, 247.4, -15, 0, -8.75]
  - [nut 1, Nut, 12.08, 361.6, -15, 0, -12]
  - [bolt 2, Bolt, 33.12, 731.4, 15, 0, 0.28]
  - [washer 21, Washer, 12.09, 247.4, 15, 0, 6.75]
  - [washer 22, Washer, 12.09, 247.4, 15, 0, -8.75]
  - [nut 2, Nut, 12.08, 361.6, 15, 0, -12]
