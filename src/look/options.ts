import type { OptionTable } from '../core/options.js';

export type LookOptions = {
  readonly size?: readonly [width: number, height: number];
  readonly plot?: readonly string[];
};
export const LOOK_OPTIONS = {} as OptionTable<LookOptions>;

/** The signals whose values these options need. */
export const signalsShown = (options: LookOptions): readonly string[] => options.plot ?? [];
