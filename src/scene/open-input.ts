import type { Context, Source } from '../core/source.js';
import { applyMotion } from './apply-motion.js';
import { filterParts } from './filter-parts.js';
import { readSource } from './read-source.js';

/** Reads an input and applies the input options: its log, its up axis, hidden parts and the motion. */
export async function openInput(path: string, context: Context): Promise<Source> {
  return setInMotion(await readSource(path, context), context);
}

export async function setInMotion(read: Source, given: Context): Promise<Source> {
  const context = { ...given, options: { ...read.inputOptions, ...given.options } };
  const { data, up } = context.options;
  const source =
    data === undefined ? read : await (await import('./robots/apply-log.js')).applyLog(read, data, context);
  const { animation } = source;
  const upright = up ? { ...animation, model: { ...animation.model, up } } : animation;
  const moving = await applyMotion(filterParts(upright, context.options), context);
  if (!context.options.markCollisions) return { ...source, animation: moving };
  return { ...source, animation: (await import('../check/mark-collisions.js')).markCollisions(moving, context) };
}
