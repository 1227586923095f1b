import type { Playback, PlaybackOptions } from '../core/playback.js';
import type { Context, Source } from '../core/source.js';
import type { Film, Run } from '../look/film.js';
import type { LookOptions } from '../look/options.js';
import type { EncodingOptions } from './options.js';

export type OutputOptions = PlaybackOptions & LookOptions & EncodingOptions;

/** What an output is asked to write. */
export interface Job {
  readonly path: string;
  readonly runs: readonly Run[];
  readonly playback: Playback;
  readonly options: OutputOptions;
  readonly context: Context;
  /** The names of the signals that the user asked for, with patterns expanded. */
  readonly signals: readonly string[];
  /** The times of a log's rows, which tables keep in place of frame times. */
  readonly rowTimes: Float64Array | undefined;
  readonly signalsAt?: Source['signalsAt'];
  /** Prepared on first use, and shared between outputs. */
  film(kind: 'still' | 'moving'): Film;
}

/** A kind of output. `write` imports its heavy libraries itself, so that listing an output costs nothing. */
export interface Output {
  readonly extension: string;
  /** Whether it takes every signal's values where the user names none. */
  readonly takesAllSignals?: boolean;
  /** Returns a few words on what was written: "1920×1080, 24.5 s". */
  write(job: Job): Promise<string>;
}
