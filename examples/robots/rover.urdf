<?xml version="1.0"?>
<!-- A skid-steered rover. Its log, drive.csv, moves the base as well as the joints. -->
<robot name="rover">
  <material name="orange"><color rgba="0.93 0.56 0.2 1"/></material>
  <material name="slate"><color rgba="0.36 0.44 0.54 1"/></material>
  <material name="light"><color rgba="0.85 0.87 0.9 1"/></material>

  <link name="chassis">
    <visual>
      <origin xyz="0 0 0.04"/>
      <geometry><box size="0.56 0.3 0.1"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0.18 0 0.19"/>
      <geometry><cylinder radius="0.015" length="0.2"/></geometry>
      <material name="slate"/>
    </visual>
  </link>

  <joint name="pan" type="revolute">
    <parent link="chassis"/>
    <child link="head"/>
    <origin xyz="0.18 0 0.29"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.5" upper="1.5" effort="50" velocity="3"/>
  </joint>
  <link name="head">
    <visual>
      <origin xyz="0 0 0.03"/>
      <geometry><box size="0.07 0.16 0.06"/></geometry>
      <material name="light"/>
    </visual>
    <visual>
      <origin xyz="0.045 0.045 0.03" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.02" length="0.02"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0.045 -0.045 0.03" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.02" length="0.02"/></geometry>
      <material name="slate"/>
    </visual>
  </link>

  <joint name="front_left" type="continuous">
    <parent link="chassis"/>
    <child link="front_left_wheel"/>
    <origin xyz="0.19 0.19 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="front_left_wheel">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.1" length="0.06"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.14 0.07 0.03"/></geometry>
      <material name="light"/>
    </visual>
  </link>

  <joint name="front_right" type="continuous">
    <parent link="chassis"/>
    <child link="front_right_wheel"/>
    <origin xyz="0.19 -0.19 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="front_right_wheel">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.1" length="0.06"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.14 0.07 0.03"/></geometry>
      <material name="light"/>
    </visual>
  </link>

  <joint name="rear_left" type="continuous">
    <parent link="chassis"/>
    <child link="rear_left_wheel"/>
    <origin xyz="-0.19 0.19 0"/>
    <axis xyz="0 1 0"/>
    <mimic joint="front_left"/>
  </joint>
  <link name="rear_left_wheel">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.1" length="0.06"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.14 0.07 0.03"/></geometry>
      <material name="light"/>
    </visual>
  </link>

  <joint name="rear_right" type="continuous">
    <parent link="chassis"/>
    <child link="rear_right_wheel"/>
    <origin xyz="-0.19 -0.19 0"/>
    <axis xyz="0 1 0"/>
    <mimic joint="front_right"/>
  </joint>
  <link name="rear_right_wheel">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.1" length="0.06"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.14 0.07 0.03"/></geometry>
      <material name="light"/>
    </visual>
  </link>
</robot>
