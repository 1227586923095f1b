import type { Link, Site, Tie } from '../../dynamics/mechanism.js';

/** A robot's links as `NAME/ID` under the link `name`, and its joints as `NAME.JOINT`. */
export function adoptRobot(
  robot: { links: readonly Link[]; ties: readonly Tie[] },
  name: string,
): { links: Link[]; ties: Tie[] } {
  const inner = (id: string | undefined): string => (id === undefined ? name : `${name}/${id}`);
  const follows = <T extends { joint: string }>(mimic: T | undefined): T | undefined =>
    mimic && { ...mimic, joint: `${name}.${mimic.joint}` };
  const site = (own: Site): Site => ({ ...own, link: inner(own.link) });
  const links = robot.links.map((link) => ({
    ...link,
    id: inner(link.id),
    parent: inner(link.parent),
    joints: link.joints.map((joint) => ({ ...joint, name: `${name}.${joint.name}`, mimic: follows(joint.mimic) })),
  }));
  const ties = robot.ties.map(({ name: own, constraint }): Tie => {
    const renamed = `${name}.${own}`;
    if ('sites' in constraint)
      return {
        name: renamed,
        constraint: { ...constraint, sites: [site(constraint.sites[0]), site(constraint.sites[1])] },
      };
    if (constraint.type !== 'joint') return { name: renamed, constraint };
    return {
      name: renamed,
      constraint: { ...constraint, joint: `${name}.${constraint.joint}`, follows: follows(constraint.follows) },
    };
  });
  return { links, ties };
}
