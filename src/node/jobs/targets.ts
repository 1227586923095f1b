import { InputError } from '../../core/errors.js';

export interface Written {
  readonly path: string;
  /** A few words on what it holds, for people to read. */
  readonly summary: string;
}

/** The paths that a call is to write, each once. */
export function targetPaths(output: string | readonly string[]): string[] {
  const paths = [output].flat();
  if (paths.length > 0 && paths.every((path) => typeof path === 'string')) return [...new Set(paths)];
  throw new InputError(`the output must be a path or a list of paths, not ${JSON.stringify(output)}`);
}
