<?xml version="1.0"?>
<!-- A four-axis arm with a gripper. Try: animengine render arm.urdf -o sweep.mp4 -->
<robot name="arm">
  <material name="orange"><color rgba="0.93 0.56 0.2 1"/></material>
  <material name="slate"><color rgba="0.36 0.44 0.54 1"/></material>
  <material name="light"><color rgba="0.85 0.87 0.9 1"/></material>

  <link name="base">
    <visual>
      <origin xyz="0 0 0.01"/>
      <geometry><box size="0.22 0.22 0.02"/></geometry>
      <material name="slate"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.05"/>
      <geometry><cylinder radius="0.08" length="0.06"/></geometry>
      <material name="slate"/>
    </visual>
    <inertial>
      <origin xyz="0 0 0.03"/>
      <mass value="4"/>
      <inertia ixx="0.0155" iyy="0.0155" izz="0.0267" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="waist" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.6" upper="2.6" effort="50" velocity="3"/>
  </joint>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.02"/>
      <geometry><cylinder radius="0.07" length="0.04"/></geometry>
      <material name="light"/>
    </visual>
    <visual>
      <origin xyz="0 0.02 0.08"/>
      <geometry><box size="0.1 0.07 0.08"/></geometry>
      <material name="light"/>
    </visual>
    <visual>
      <origin xyz="0 0.02 0.12" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.05" length="0.07"/></geometry>
      <material name="light"/>
    </visual>
    <inertial>
      <origin xyz="0 0.01 0.07"/>
      <mass value="2"/>
      <inertia ixx="0.00593" iyy="0.00593" izz="0.00333" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 -0.04 0.12"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.2" upper="1.4" effort="50" velocity="3"/>
    <dynamics damping="0.4" friction="0.2"/>
  </joint>
  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.05" length="0.05"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.15"/>
      <geometry><box size="0.06 0.04 0.3"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.3" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.042" length="0.05"/></geometry>
      <material name="orange"/>
    </visual>
    <inertial>
      <origin xyz="0 0 0.14"/>
      <mass value="1.6"/>
      <inertia ixx="0.0195" iyy="0.0197" izz="0.000693" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0.045 0.3"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.2" upper="1.0" effort="50" velocity="3"/>
  </joint>
  <link name="forearm">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.04" length="0.04"/></geometry>
      <material name="light"/>
    </visual>
    <visual>
      <origin xyz="0.13 0 0"/>
      <geometry><box size="0.26 0.03 0.045"/></geometry>
      <material name="light"/>
    </visual>
    <visual>
      <origin xyz="0.26 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.03" length="0.04"/></geometry>
      <material name="light"/>
    </visual>
    <inertial>
      <origin xyz="0.12 0 0"/>
      <mass value="0.9"/>
      <inertia ixx="0.000219" iyy="0.00783" izz="0.00775" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="wrist" type="revolute">
    <parent link="forearm"/>
    <child link="hand"/>
    <origin xyz="0.26 -0.035 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.8" upper="1.8" effort="50" velocity="3"/>
  </joint>
  <link name="hand">
    <visual>
      <origin xyz="0 0 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.03" length="0.03"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.03"/>
      <geometry><box size="0.035 0.025 0.06"/></geometry>
      <material name="orange"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.07"/>
      <geometry><box size="0.04 0.1 0.02"/></geometry>
      <material name="orange"/>
    </visual>
    <inertial>
      <origin xyz="0 0 -0.04"/>
      <mass value="0.4"/>
      <inertia ixx="0.000547" iyy="0.000387" izz="0.000267" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0 0.006 -0.08"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.035" effort="50" velocity="3"/>
  </joint>
  <link name="left_finger">
    <visual>
      <origin xyz="0 0 -0.0275"/>
      <geometry><box size="0.025 0.01 0.055"/></geometry>
      <material name="slate"/>
    </visual>
    <inertial>
      <origin xyz="0 0 -0.0275"/>
      <mass value="0.04"/>
      <inertia ixx="1.04e-05" iyy="1.22e-05" izz="2.42e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>

  <joint name="grip_follower" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0 -0.006 -0.08"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.035" effort="50" velocity="3"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right_finger">
    <visual>
      <origin xyz="0 0 -0.0275"/>
      <geometry><box size="0.025 0.01 0.055"/></geometry>
      <material name="slate"/>
    </visual>
    <inertial>
      <origin xyz="0 0 -0.0275"/>
      <mass value="0.04"/>
      <inertia ixx="1.04e-05" iyy="1.22e-05" izz="2.42e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
</robot>
