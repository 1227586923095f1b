import { type Animation, makeAnimation } from '../core/animation.js';
import { InputError } from '../core/errors.js';
import type { Motion } from '../core/input-options.js';
import type { Context } from '../core/source.js';

const hasOwnMotion = (animation: Animation): boolean => animation.end > animation.start;

function defaultMotion(animation: Animation): Motion {
  if (hasOwnMotion(animation)) return 'recorded';
  return 'none';
}

export async function applyMotion(animation: Animation, context: Context): Promise<Animation> {
  const motion = context.options.motion ?? defaultMotion(animation);
  if (motion === 'recorded' && !hasOwnMotion(animation)) throw new InputError('this input has no motion of its own');
  return motion === 'recorded' || !hasOwnMotion(animation) ? animation : makeAnimation(animation.model);
}
