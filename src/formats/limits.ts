import { InputError } from '../core/errors.js';
import type { Host } from '../core/host.js';

/** What a model file may ask for. Each is raised by the environment variable `ANIMENGINE_MAX_<NAME>`. */
const MODEL_LIMITS = {
  FILE_MB: { usual: 2000, what: 'MB' },
  UNPACKED_MB: { usual: 2000, what: 'MB when unpacked' },
  TRIANGLES: { usual: 50_000_000, what: 'triangles' },
  PARTS: { usual: 200_000, what: 'parts' },
  NESTING: { usual: 200, what: 'levels of nesting' },
} as const;

export type ModelLimit = keyof typeof MODEL_LIMITS;

/** Throws where `amount` is over the limit. Call it before allocating. */
export type LimitCheck = (limit: ModelLimit, amount: number) => void;

export function limitsFor(file: string, host: Pick<Host, 'environment'>): LimitCheck {
  const known = new Map<ModelLimit, number>();
  return (limit, amount) => {
    const variable = `ANIMENGINE_MAX_${limit}`;
    const most = known.get(limit) ?? (Number(host.environment(variable)) || MODEL_LIMITS[limit].usual);
    known.set(limit, most);
    if (amount <= most) return;
    const [found, allowed] = [Math.ceil(amount), most].map((value) => value.toLocaleString('en-US'));
    throw new InputError(`it has ${found} ${MODEL_LIMITS[limit].what} or more, and the limit is ${allowed}`, {
      file,
      advice: `If the file is sound, raise the limit with the environment variable ${variable}.`,
    });
  };
}
