import type { Animation } from '../core/animation.js';
import { InputError } from '../core/errors.js';
import type { InputOptions } from '../core/input-options.js';
import type { Part } from '../core/model.js';
import { didYouMean, namePattern } from '../core/names.js';

/** Applies `--hide` and `--only`. A pattern that matches a part's id or name takes its children too. */
export function filterParts(animation: Animation, { hide = [], only = [] }: InputOptions): Animation {
  if (hide.length + only.length === 0) return animation;
  const { parts } = animation.model;
  const hidden = matchingShapes(parts, hide, '--hide');
  const shown = only.length > 0 ? matchingShapes(parts, only, '--only') : undefined;
  const isKept = (part: string, shape: string): boolean =>
    !hidden.shapes.get(part)?.has(shape) && (!shown || shown.shapes.get(part)?.has(shape) === true);
  const isLeftOut = ({ id }: Part): boolean =>
    hidden.parts.has(id) || (shown !== undefined && !shown.parts.has(id) && shown.shapes.get(id)?.size === 0);

  // The parts stay, as their children and annotations may need their poses.
  const kept = parts.map((part) => ({
    ...part,
    ...(isLeftOut(part) && { leftOut: true }),
    shapes: part.shapes.filter((shape) => isKept(part.id, shape.id)),
  }));
  if (kept.every((part) => part.shapes.length === 0)) throw new InputError('--hide and --only leave nothing to show');
  const emptied = new Set(
    kept.filter((part, i) => part.shapes.length === 0 && parts[i].shapes.length > 0).map((part) => part.id),
  );
  return {
    ...animation,
    model: { ...animation.model, parts: kept },
    tracks: animation.tracks.filter((track) => track.shape === undefined || isKept(track.part, track.shape)),
    annotations: animation.annotations.filter(
      (mark) => mark.type === 'section' || !('at' in mark && mark.at?.part !== undefined && emptied.has(mark.at.part)),
    ),
  };
}

interface Matches {
  /** The ids of the parts that match as a whole. */
  readonly parts: ReadonlySet<string | undefined>;
  /** The ids of the matching shapes, by part id. */
  readonly shapes: ReadonlyMap<string, ReadonlySet<string>>;
}

function matchingShapes(parts: readonly Part[], patterns: readonly string[], flag: string): Matches {
  const wholeParts = new Set<string | undefined>();
  const found = new Map(parts.map((part) => [part.id, new Set<string>()]));
  for (const pattern of patterns) {
    const expression = namePattern(pattern);
    const whole = new Set<string | undefined>();
    let matchedShape = false;
    for (const part of parts) {
      if (whole.has(part.parent) || expression.test(part.id) || expression.test(part.name)) whole.add(part.id);
      for (const shape of part.shapes.filter(({ id }) => whole.has(part.id) || expression.test(id))) {
        found.get(part.id)?.add(shape.id);
        matchedShape = true;
      }
    }
    for (const id of whole) wholeParts.add(id);
    if (whole.size === 0 && !matchedShape) {
      const names = parts.flatMap((part) => [part.id, part.name]);
      throw new InputError(`${flag} "${pattern}" matches no part`, {
        advice: didYouMean(pattern, names) ?? '"animengine inspect" lists the parts; * stands for any text.',
      });
    }
  }
  return { parts: wholeParts, shapes: found };
}
