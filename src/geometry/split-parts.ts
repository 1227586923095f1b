import type { Animation } from '../core/animation.js';
import { withDescendants } from '../core/descendants.js';
import { InputError, type Problem } from '../core/errors.js';
import { type Model, namesOf, type Part } from '../core/model.js';
import { didYouMean, namePattern, uniqueNamer } from '../core/names.js';
import { IDENTITY_POSE } from '../core/pose.js';

/** Makes each body of the matching parts, and of the parts below them, a part of its own. A second call changes nothing. */
export function splitParts(model: Model, patterns: readonly string[], problem: Problem): Model {
  if (patterns.length === 0) return model;
  const matched = patterns.flatMap((pattern) => {
    const { test } = namePattern(pattern);
    const found = model.parts.filter((part) => namesOf(part).some(test));
    if (found.length > 0) return found.map(({ id }) => id);
    const advice = didYouMean(pattern, model.parts.flatMap(namesOf)) ?? '"animengine inspect" lists the parts.';
    throw new InputError(`no part is called "${pattern}"`, { ...problem, advice });
  });
  const chosen = withDescendants(model, matched);
  const uniqueId = uniqueNamer();
  for (const { id } of model.parts) uniqueId(id);
  const parts = model.parts.flatMap((part): Part[] => {
    if (!chosen.has(part.id) || part.shapes.length < 2) return [part];
    const bodies = part.shapes.map((shape): Part => {
      const name = `${part.name} ${shape.id}`;
      const { sizeIsGuessed, isLogged } = part;
      return {
        id: uniqueId(`${part.id} ${shape.id}`),
        name,
        parent: part.id,
        pose: IDENTITY_POSE,
        shapes: [shape],
        sizeIsGuessed,
        isLogged,
      };
    });
    return [{ ...part, shapes: [] }, ...bodies];
  });
  return { ...model, parts };
}

/** Applies `--split`. The track of a shape goes with it to its new part. */
export function withSplitParts(animation: Animation, patterns: readonly string[]): Animation {
  const model = splitParts(animation.model, patterns, { place: '--split' });
  if (model === animation.model) return animation;
  const known = new Set(animation.model.parts.map(({ id }) => id));
  const bodies = model.parts.filter(({ id }) => !known.has(id));
  const owners = new Map(bodies.map(({ id, parent, shapes }) => [JSON.stringify([parent, shapes[0].id]), id]));
  const tracks = animation.tracks.map((track) => ({
    ...track,
    part: owners.get(JSON.stringify([track.part, track.shape])) ?? track.part,
  }));
  return { ...animation, model, tracks };
}
