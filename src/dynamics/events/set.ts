import { applyPose, rollPitchYaw } from '../../core/pose.js';
import { cross, subtract } from '../../core/vectors.js';
import { scaleTensor } from '../mass.js';
import { changeLink, type DynamicJoint, type Link } from '../mechanism.js';
import { resizeLink } from '../resize.js';
import { freeMotion } from './detach.js';
import { type EventArguments, makeEvent, type Stage } from './event.js';

const optional = true;
const OF_LINK = {
  mass: { type: 'number', unit: 'kg', positive: true, optional, help: "a link's mass; its inertia follows" },
  centre: { type: 'vector', unit: 'm', optional, help: 'its centre of mass, in its own frame' },
  length: { type: 'number', unit: 'm', positive: true, optional, help: "a limb's length" },
  radius: { type: 'number', unit: 'm', positive: true, optional, help: "a limb's radius" },
  scale: { type: 'number', positive: true, optional, help: 'multiplies the size of any link, but not its mass' },
  position: { type: 'vector', unit: 'm', optional, help: 'of a free link in the world, or of any other on its parent' },
  rotation: { type: 'vector', unit: 'rad', optional, help: 'likewise: about x, then y, then z' },
  velocity: { type: 'vector', unit: 'm/s', optional, help: "of a free link's centre of mass" },
  spin: { type: 'vector', unit: 'rad/s', optional, help: 'of a free link' },
  elasticity: { type: 'number', min: 0, max: 1, optional, help: 'of a wall' },
} as const;
const OF_JOINT = {
  value: { type: 'number', unit: 'joint', optional, help: "a joint's angle or travel" },
  speed: { type: 'number', unit: 'joint/s', optional, help: 'its rate' },
  limits: { type: 'range', unit: 'joint', optional, help: 'its least and greatest value' },
  damping: { type: 'number', min: 0, optional, help: 'its resistance for each unit of speed' },
} as const;
const PARAMETERS = {
  link: { type: 'link', optional, help: 'the link or wall to change' },
  joint: { type: 'joint', optional, help: 'the joint to change' },
  ...OF_LINK,
  ...OF_JOINT,
  friction: { type: 'number', min: 0, optional, help: "a joint's dry friction, in N m or N, or a wall's coefficient" },
  gravity: { type: 'vector', unit: 'm/s2', optional, help: 'for everything' },
} as const;

type Given = EventArguments<typeof PARAMETERS>;

export const set = makeEvent({
  name: 'set',
  help: 'Changes a link, a joint or gravity at an instant. Whatever is not named keeps its value and its speed.',
  parameters: PARAMETERS,
  lasts: 0,
  reports: [],
  check(given) {
    const named = Object.entries(given).flatMap(([name, value]) => (value === undefined ? [] : name));
    for (const [owner, table] of [
      ['link', OF_LINK],
      ['joint', OF_JOINT],
    ] as const) {
      const stray = named.find((name) => name in table && !named.includes(owner));
      if (stray) throw new Error(`"${stray}" needs a "${owner}"`);
    }
    if (given.friction !== undefined && (given.link ?? given.joint) === undefined)
      throw new Error('"friction" needs a "joint" or a wall');
  },
  start(given, stage) {
    if (given.gravity) stage.change({ ...stage.mechanism, gravity: given.gravity });
    if (given.joint !== undefined) setJoint(given.joint, given, stage);
    if (given.link !== undefined) {
      setBody(given.link, given, stage);
      setMotion(given.link, given, stage);
    }
    return undefined;
  },
});

function setJoint(name: string, { value, speed, limits, damping, friction }: Given, stage: Stage): void {
  const owner = stage.mechanism.links.find(({ joints }) => joints.some((joint) => joint.name === name));
  if (!owner) throw new Error(`the joint "${name}" has been disconnected`);
  const changed = (joint: DynamicJoint): DynamicJoint =>
    joint.name === name
      ? {
          ...joint,
          limits: limits ?? joint.limits,
          damping: damping ?? joint.damping,
          friction: friction ?? joint.friction,
        }
      : joint;
  stage.change(
    changeLink(stage.mechanism, owner.id, ({ joints }) => ({ joints: joints.map(changed) })),
    {
      [name]: {
        position: value === undefined ? undefined : [value],
        velocity: speed === undefined ? undefined : [speed],
      },
    },
  );
}

function setBody(id: string, given: Given, stage: Stage): void {
  const { mass, centre, elasticity } = given;
  const friction = given.joint === undefined ? given.friction : undefined;
  const change = ({ inertia, wall }: Link): Partial<Link> => {
    if (!wall && (elasticity ?? friction) !== undefined)
      throw new Error(`"${id}" is not a wall; a collide event sets how links meet`);
    if (!inertia?.mass && (mass ?? centre) !== undefined) throw new Error(`"${id}" has no mass to change`);
    const factor = (mass ?? 1) / (mass && inertia ? inertia.mass : 1);
    return {
      wall: wall && { ...wall, elasticity: elasticity ?? wall.elasticity, friction: friction ?? wall.friction },
      inertia: inertia && {
        mass: mass ?? inertia.mass,
        centre: centre ?? inertia.centre,
        tensor: scaleTensor(inertia.tensor, factor),
      },
    };
  };
  stage.change(changeLink(resizeLink(stage.mechanism, id, given), id, change));
}

function setMotion(id: string, { position, rotation, velocity, spin }: Given, stage: Stage): void {
  if (!(position ?? rotation ?? velocity ?? spin)) return;
  const { joints, inertia, pose: onParent } = stage.link(id);
  const isFree = joints[0]?.type === 'free';
  const now = isFree ? stage.pose(id) : onParent;
  const pose = { position: position ?? now.position, rotation: rotation ? rollPitchYaw(rotation) : now.rotation };
  if (!isFree) {
    if (velocity ?? spin) throw new Error(`"${id}" is not free; set the "speed" of its joint`);
    stage.change(changeLink(stage.mechanism, id, () => ({ pose })));
    return;
  }
  const turning = spin ?? stage.spin(id);
  const arm = subtract(inertia ? applyPose(pose, inertia.centre) : pose.position, pose.position);
  const atOrigin = subtract(velocity ?? stage.velocity(id, stage.point(id)), cross(turning, arm));
  stage.change(stage.mechanism, { [joints[0].name]: freeMotion(pose, atOrigin, turning) });
}
