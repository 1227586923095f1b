/**
 * Counts the work that queries do, so that a search can be limited in a way that gives the same result on any computer.
 * One unit is about one test of a box or a triangle.
 */
export interface WorkMeter {
  spent: number;
}

/** The work of casting one line through a mesh, and of finding the nearest triangle to one point. */
export const LINE_WORK = 40;
export const POINT_WORK = 40;
