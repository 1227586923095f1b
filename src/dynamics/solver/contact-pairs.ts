import { type ContactRule, type Link, movingOwners, type Surface } from '../mechanism.js';

export interface ContactPair extends Surface {
  readonly links: readonly [Link, Link];
}

export const USUAL_SURFACE: Surface = { elasticity: 0, friction: 0.6 };

/** The pairs of links that collide. Walls stop every moving link; a later rule overrides an earlier one. */
export function contactPairs(links: readonly Link[], rules: readonly ContactRule[]): ContactPair[] {
  const owners = movingOwners(links);
  const walls = links.filter((link) => link.wall);
  const named = (ids: readonly string[]): Link[] => links.filter(({ id }) => ids.includes(id));
  const pairs = new Map<string, ContactPair>();
  const add = (some: readonly Link[], others: readonly Link[], { elasticity, friction }: Partial<Surface>): void => {
    for (const a of some) {
      for (const b of others.filter((one) => mayTouch(a, one, owners))) {
        const usual = a.wall ?? b.wall ?? USUAL_SURFACE;
        const surface = { elasticity: elasticity ?? usual.elasticity, friction: friction ?? usual.friction };
        pairs.set(JSON.stringify([a.id, b.id].sort()), { links: [a, b], ...surface });
      }
    }
  };
  add(links, walls, {});
  for (const rule of rules) add(named(rule.links), rule.others ? named(rule.others) : walls, rule);
  return [...pairs.values()];
}

/** Links overlap where they are joined, so neighbours in a tree never collide. */
function mayTouch(a: Link, b: Link, owners: ReadonlyMap<string | undefined, Link>): boolean {
  const [first, second] = [owners.get(a.id), owners.get(b.id)];
  if (first === second) return false;
  const above = (owner: Link | undefined): string | undefined => owners.get(owner?.parent)?.id ?? owner?.parent;
  const isSibling = above(first) !== undefined && above(first) === above(second);
  return !isSibling && above(first) !== (second ?? b).id && above(second) !== (first ?? a).id;
}
