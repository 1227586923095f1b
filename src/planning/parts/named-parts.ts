import type { Model, Part } from '../../core/model.js';
import { transformPoint } from '../../core/pose.js';
import type { Vec3 } from '../../core/vectors.js';
import type { PlacedSolid } from '../../geometry/solid.js';
import { groupLikeParts } from './like-parts.js';
import { modelBodies } from './model-bodies.js';

/** A part to be assembled. It is known by its index in `NamedParts.parts`. */
export interface NamedPart {
  readonly part: Part;
  readonly body: PlacedSolid;
  /** The centroid of its surface, in the world. */
  readonly centre: Vec3;
  /** It shares this with its copies, and with no other part. */
  readonly caption: string;
}

/** All that a plan file needs in order to find its parts. */
export interface NamedParts {
  readonly model: Model;
  readonly parts: readonly NamedPart[];
}

/** `names` are the user's, by id. */
export function nameParts(
  model: Model,
  names?: Readonly<Record<string, string>>,
  leftOut?: ReadonlySet<string>,
): NamedParts {
  const captions = new Map(
    groupLikeParts(model, names).flatMap(({ name, parts }) => parts.map((id) => [id, name] as const)),
  );
  const parts = modelBodies(model)
    .filter(({ part }) => !leftOut?.has(part.id))
    .map(({ part, body }) => ({
      part,
      body,
      centre: transformPoint(body.matrix, body.solid.centroid),
      caption: captions.get(part.id) ?? part.id,
    }));
  return { model, parts };
}

export const idsOf = ({ parts }: NamedParts, some: Iterable<number>): string[] =>
  [...some].sort((a, b) => a - b).map((part) => parts[part].part.id);

/** Gives a function that lists the nodes of the tree, from the root down, that hold all of some parts. */
export function sharedAncestry({ model, parts }: NamedParts): (members: readonly number[]) => Part[] {
  const lines = new Map<string | undefined, Part[]>();
  for (const part of model.parts) lines.set(part.id, [...(lines.get(part.parent) ?? []), part]);
  return (members) =>
    members
      .map((part) => lines.get(parts[part].part.id) ?? [])
      .reduce((shared, line) => shared.filter((part, depth) => line[depth] === part));
}
