import { fileName } from '../../core/paths.js';

/** `%d`, or `%04d` for at least four digits, in the last part of a path. */
const FRAME_NUMBER = /%(\d{0,2})d(?=[^\\/]*$)/;

export const namesFrames = (path: string): boolean => FRAME_NUMBER.test(path);

export const framePath = (pattern: string, frame: number): string =>
  pattern.replace(FRAME_NUMBER, (_, digits) => `${frame}`.padStart(Number(digits), '0'));

/** The frame to which the pattern gives this file name, if there is one. */
export function frameNamed(pattern: string, name: string): number | undefined {
  const [before, , after] = fileName(pattern).split(FRAME_NUMBER);
  const digits = name.slice(before.length, name.length - after.length);
  return /^\d+$/.test(digits) && framePath(fileName(pattern), Number(digits)) === name ? Number(digits) : undefined;
}
