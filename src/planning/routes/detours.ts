import { AT_REST, type PathSearch, type Place } from './path-search.js';
import type { Route } from './route.js';

/** A path may change its direction at these fractions of a free leg. It goes on from the first two. */
const CORNER_SHARES = [0.5, 1, 0.8, 0.25];
const MAX_DIRECTIONS = 20;

/** A route of up to `maxLegs` more slides and a last line, by a breadth-first search: lift, then slide; slide, drop, then pull. */
export function findDetour(
  search: PathSearch,
  maxLegs: number,
  start: Place = AT_REST,
  directions = MAX_DIRECTIONS,
): Route | undefined {
  const places = [start];
  for (const place of places) {
    if (place.legs.length >= start.legs.length + maxLegs || search.isOver()) break;
    for (const direction of search.directionsFrom(place, directions)) {
      const length = search.room(place, direction);
      if (length === Infinity) return { legs: place.legs, last: direction };
      for (const [i, share] of length > 0 ? CORNER_SHARES.entries() : []) {
        const next = search.after(place, { direction, distance: share * length });
        const route = search.exitFrom(next, search.directionsFrom(next, directions));
        if (route) return route;
        if (i < 2) places.push(next);
      }
    }
  }
  return undefined;
}
