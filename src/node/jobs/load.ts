import type { Animation } from '../../core/animation.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { parseOptions } from '../../core/options.js';
import { findSignals } from '../../core/signals.js';
import type { Source } from '../../core/source.js';
import { isScene, readScene, type Scene } from '../../scene/file/readers.js';
import { loadSignals } from '../../scene/load-signals.js';
import { openInput, setInMotion } from '../../scene/open-input.js';
import { type Listeners, type Session, startSession } from '../session.js';

/** The path of a file or a folder, a scene, or an animation that is already loaded. */
export type Input = string | Scene | Animation;
export type LoadOptions = InputOptions & Listeners;

export async function open(input: Input, session: Session): Promise<Source> {
  if (typeof input === 'string') return openInput(input, session);
  return setInMotion(isScene(input) ? await readScene(input, session) : { animation: input }, session);
}

/** The source's animation with these signals' values, and all the warnings so far. */
export async function finish(source: Source, signals: readonly string[], session: Session): Promise<Animation> {
  const animation = await loadSignals(source, signals);
  for (const warning of animation.warnings) session.warn(warning);
  return { ...animation, warnings: [...session.warnings] };
}

/**
 * Reads any input and sets it in motion.
 *
 * ```ts
 * const animation = await load('gearbox.step', { motion: 'disassemble' });
 * ```
 */
export async function load(input: Input, { onWarning, onProgress, ...given }: LoadOptions = {}): Promise<Animation> {
  const session = startSession(parseOptions(INPUT_OPTIONS, given), { onWarning, onProgress });
  const source = await open(input, session);
  return finish(source, findSignals(source.animation, session.options.signal ?? []), session);
}
