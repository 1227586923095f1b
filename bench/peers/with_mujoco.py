"""MuJoCo on OSMesa: smooth shading, with no edges, shadows or multisampling."""
import mujoco
import numpy as np

from scene import HEIGHT, SCENE, WIDTH, matrix_of, mesh_array, run


def pose_of(numbers):
    """A body cannot scale, so the scale comes back apart, to be put into its mesh."""
    matrix = matrix_of(numbers)
    scale = np.linalg.norm(matrix[:3, :3], axis=0) * [np.sign(np.linalg.det(matrix)), 1, 1]
    turn = np.zeros(4)
    mujoco.mju_mat2Quat(turn, (matrix[:3, :3] / scale).ravel())
    return matrix[:3, 3], turn, scale


spec = mujoco.MjSpec()
spec.visual.global_.offwidth, spec.visual.global_.offheight = WIDTH, HEIGHT
spec.visual.quality.offsamples = 0
spec.visual.headlight.ambient, spec.visual.headlight.diffuse = [0.5] * 3, [0.55] * 3
spec.visual.headlight.specular = [0] * 3
for number, (solid, numbers) in enumerate(zip(SCENE["solids"], SCENE["frames"][0]["matrices"])):
    mesh = spec.add_mesh(name=str(number), scale=pose_of(numbers)[2], inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL)
    mesh.uservert = mesh_array(solid["mesh"], "positions", 3).ravel()
    mesh.usernormal = mesh_array(solid["mesh"], "normals", 3).ravel()
    mesh.userface = mesh_array(solid["mesh"], "indices", 3, np.int32).ravel()
    spec.worldbody.add_body(mocap=True).add_geom(
        type=mujoco.mjtGeom.mjGEOM_MESH, meshname=str(number), rgba=[*solid["color"], 1], contype=0, conaffinity=0
    )
model = spec.compile()
data = mujoco.MjData(model)
gl = mujoco.GLContext(WIDTH, HEIGHT)
gl.make_current()
context = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_100)
mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, context)
scene, options, free_camera = mujoco.MjvScene(model, len(SCENE["solids"]) + 10), mujoco.MjvOption(), mujoco.MjvCamera()
for flag in ("SHADOW", "REFLECTION", "SKYBOX", "HAZE"):
    scene.flags[getattr(mujoco.mjtRndFlag, f"mjRND_{flag}")] = 0
viewport, pixels = mujoco.MjrRect(0, 0, WIDTH, HEIGHT), np.empty((HEIGHT, WIDTH, 3), np.uint8)


def draw(frame):
    for body, numbers in enumerate(frame["matrices"]):
        if numbers:
            data.mocap_pos[body], data.mocap_quat[body], _ = pose_of(numbers)
    mujoco.mj_kinematics(model, data)
    mujoco.mjv_updateScene(model, data, options, None, free_camera, mujoco.mjtCatBit.mjCAT_ALL, scene)
    lens = frame["lens"]
    half_height, back = HEIGHT / 2 / lens["pixelsPerMetre"], np.array(lens["back"])
    for camera in scene.camera:
        camera.pos, camera.forward, camera.up = lens["target"] + 8 * half_height * back, -back, lens["up"]
        camera.orthographic, camera.frustum_center, camera.frustum_width = 1, 0, 0
        camera.frustum_bottom, camera.frustum_top = -half_height, half_height
        camera.frustum_near, camera.frustum_far = 4 * half_height, 12 * half_height
    scene.lights[0].dir = -back
    mujoco.mjr_render(viewport, scene, context)
    mujoco.mjr_readPixels(pixels, None, viewport, context)
    return pixels


run(draw)
