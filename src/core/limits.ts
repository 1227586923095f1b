import { InputError, type Problem } from './errors.js';
import type { Host } from './host.js';

/** What an input or an option may ask for. Each is set by the environment variable `ANIMENGINE_MAX_<NAME>`. */
export const LIMITS = {
  FILE_MB: { usual: 2000, what: 'MB' },
  UNPACKED_MB: { usual: 2000, what: 'MB when unpacked' },
  FILES: { usual: 100_000, what: 'files' },
  TRIANGLES: { usual: 50_000_000, what: 'triangles' },
  PARTS: { usual: 200_000, what: 'parts' },
  NESTING: { usual: 200, what: 'levels of nesting' },
  XML_NESTING: { usual: 1000, what: 'levels of elements' },

  SCENE_MB: { usual: 8, what: 'MB' },
  SCENE_VALUES: { usual: 2_000_000, what: 'values' },
  SCENE_PARTS: { usual: 20_000, what: 'parts' },
  SCENE_NESTING: { usual: 8, what: 'levels' },
  ALIASES: { usual: 10_000, what: 'aliases' },
  KEYS: { usual: 1_000_000, what: 'keys' },
  SAMPLES: { usual: 400_000, what: 'samples' },
  PARTICLES: { usual: 1_000_000, what: 'particles' },
  PARTICLE_MB: { usual: 1000, what: 'MB' },
  PARTICLE_SECONDS: { usual: 3600, what: 'seconds' },

  TICKS: { usual: 2_000_000, what: 'ticks' },
  ODE_STEPS: { usual: 500_000, what: 'steps' },
  ODE_EVENTS: { usual: 10_000, what: 'events' },
  BALLS: { usual: 200, what: 'bodies' },
  IMPACTS: { usual: 5000, what: 'impacts' },
  STEPS: { usual: 20_000_000, what: 'steps' },
  PIECES: { usual: 5000, what: 'pieces' },

  FRAMES: { usual: 500_000, what: 'frames' },
  PIXELS: { usual: 8192, what: 'pixels a side' },
  ROWS: { usual: 50_000_000, what: 'rows' },
  RUNS: { usual: 12, what: 'runs' },
  TRAILS: { usual: 64, what: 'parts' },
  POSES: { usual: 100, what: 'poses' },
  // Browsers take minutes over more than this.
  SVG_MB: { usual: 100, what: 'MB' },
  // This takes about 1 GB to draw.
  SVG_SHAPE_SECONDS: { usual: 30_000, what: 'shapes times seconds' },
} as const;

export type LimitName = keyof typeof LIMITS;

export interface Limit {
  readonly most: number;
  /** The way out, if there is one, followed by how to raise the limit. */
  advice(wayOut?: string): string;
  /** Throws where `amount` is over the limit, in a sentence that starts with `subject`. Call it before allocating. */
  check(subject: string, amount: number, problem?: Problem): void;
}

/** The limit in force. */
export function limitOf(name: LimitName, host: Pick<Host, 'environment'>): Limit {
  const variable = `ANIMENGINE_MAX_${name}`;
  const given = host.environment(variable)?.trim();
  const most = given ? Number(given) : LIMITS[name].usual;
  if (!(most > 0)) throw new InputError(`${variable} must be a number above 0, not "${given}"`);
  const advice = (wayOut?: string): string =>
    `${wayOut ? `${wayOut} ` : ''}The environment variable ${variable} raises the limit.`;
  return {
    most,
    advice,
    check(subject, amount, problem = {}) {
      if (amount <= most) return;
      const [found, allowed] = [Math.ceil(amount), most].map((count) => count.toLocaleString('en-US'));
      throw new InputError(`${subject} ${found} ${LIMITS[name].what}, and the limit is ${allowed}`, {
        ...problem,
        advice: advice(problem.advice),
      });
    },
  };
}
