/** In radians. */
export const DEGREE = Math.PI / 180;

/** In m/s². */
export const GRAVITY = 9.81;

/** At most `digits` significant ones, for messages. */
export const roughly = (value: number, digits = 3): number => Number(value.toPrecision(digits));

/** "1 part", "2 parts". */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** From 0 to 1 with no speed at either end. */
export const easeInOut = (share: number): number => (1 - Math.cos(Math.PI * share)) / 2;
