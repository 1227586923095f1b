import { subtract, type Vec2, type Vec3 } from '../../../core/vectors.js';
import {
  type Box,
  boxesMeet,
  boxOf,
  extentBetween,
  type Field,
  NO_BOX,
  type Polygon,
  shiftBox,
  uniteBoxes,
} from '../polygon.js';
import { PolygonGrid } from '../polygon-grid.js';

/** A convex, flat piece of what is seen of a body, where it is at the start of an interval. */
export interface Tile {
  readonly polygon: Polygon;
  readonly depth: Field;
}

/** Tiles that move as one, and do not overlap each other. */
export interface Sheet<T extends Tile = Tile> {
  readonly tiles: readonly T[];
  /** Its shift at a progress of 1. */
  readonly travel: Vec3;
}

/** One tile hides another at some time. Tiles are numbered through all the sheets. */
export interface Priority {
  readonly front: number;
  readonly back: number;
  /** About how many square pixels would be wrong, on average over the interval, if it were ignored. */
  readonly weight: number;
  /** The weight of the opposite order, which is above 0 only if the tiles pass through each other. */
  readonly doubt: number;
}

/** All in pixels. Two tiles are compared along lines this far apart, that run the way they move. */
const LINE_SPACING = 3;
const MOST_LINES = 12;
/** Tiles that overlap by less only touch, and faces nearer to each other than that are flush. */
const [TOUCHING, FLUSH] = [1e-3, 0.2];
/** When in the time of their overlap two tiles are compared. */
const SHARES = [1 / 6, 1 / 2, 5 / 6];

export const boxOfTiles = (tiles: readonly Tile[]): Box =>
  tiles.reduce((box, { polygon }) => uniteBoxes(box, boxOf(polygon)), NO_BOX);

/** The box round all the places that a box passes through. */
export const locusOf = (box: Box, [x, y]: Vec3, [least, most]: Vec2): Box =>
  uniteBoxes(shiftBox(box, least * x, least * y), shiftBox(box, most * x, most * y));

/**
 * Which tiles hide which, for a whole interval at once. Sheets whose loci do not meet are rejected.
 * The rest are compared in relative coordinates, where one stands still and the other slides along a line.
 */
export function findPriorities(sheets: readonly Sheet[], progress: Vec2): Priority[] {
  const boxes = sheets.map(({ tiles }) => boxOfTiles(tiles));
  const loci = sheets.map(({ travel }, i) => locusOf(boxes[i], travel, progress));
  const firsts = [0];
  for (const { tiles } of sheets) firsts.push(firsts[firsts.length - 1] + tiles.length);
  const priorities: Priority[] = [];
  for (let a = 0; a < sheets.length; a++) {
    for (let b = 0; b < a; b++) {
      if (!boxesMeet(loci[a], loci[b])) continue;
      const travel = subtract(sheets[a].travel, sheets[b].travel);
      const reach = locusOf(boxes[a], travel, progress);
      if (!boxesMeet(reach, boxes[b])) continue;
      const back = locusOf(boxes[b], subtract(sheets[b].travel, sheets[a].travel), progress);
      const [sliding, still] = [
        alignTiles(sheets[a].tiles, firsts[a], back, travel),
        alignTiles(sheets[b].tiles, firsts[b], reach, travel),
      ];
      compareSheets(sliding, still, [Math.hypot(travel[0], travel[1]), travel[2]], progress, priorities);
    }
  }
  return priorities;
}

interface AlignedTile extends Tile {
  readonly number: number;
  readonly box: Box;
}

/** The tiles that meet a box, turned so that the travel runs along x. */
function alignTiles(tiles: readonly Tile[], first: number, within: Box, [x, y]: Vec3): AlignedTile[] {
  const angle = Math.atan2(y, x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return tiles.flatMap(({ polygon, depth: [a, b, c] }, i) => {
    if (!boxesMeet(boxOf(polygon), within)) return [];
    const turned = polygon.map((value, k) =>
      k % 2 === 0 ? value * cos + polygon[k + 1] * sin : value * cos - polygon[k - 1] * sin,
    );
    return { number: first + i, polygon: turned, box: boxOf(turned), depth: [a * cos + b * sin, b * cos - a * sin, c] };
  });
}

/** `travel` is along x and in depth. */
function compareSheets(
  sliding: readonly AlignedTile[],
  still: readonly AlignedTile[],
  travel: Vec2,
  progress: Vec2,
  found: Priority[],
): void {
  const grid = new PolygonGrid(still.map(({ polygon }) => polygon));
  for (const tile of sliding) {
    for (const index of grid.near(tile.polygon, progress[0] * travel[0], progress[1] * travel[0])) {
      const other = still[index];
      const [ahead, behind] = compareTiles(tile, other, travel, progress);
      if (ahead > behind) found.push({ front: tile.number, back: other.number, weight: ahead, doubt: behind });
      else if (behind > 0) found.push({ front: other.number, back: tile.number, weight: behind, doubt: ahead });
    }
  }
}

/** How much of the sliding tile is in front of the still one, and how much behind it. */
function compareTiles(sliding: AlignedTile, still: AlignedTile, [run, rise]: Vec2, [least, most]: Vec2): Vec2 {
  const top = Math.max(sliding.box.top, still.box.top);
  const height = Math.min(sliding.box.bottom, still.box.bottom) - top;
  let ahead = 0;
  let behind = 0;
  const lines = height > TOUCHING ? Math.min(MOST_LINES, Math.ceil(height / LINE_SPACING)) : 0;
  for (let line = 0; line < lines; line++) {
    const y = top + (height * (line + 0.5)) / lines;
    const [left, right] = extentBetween(sliding.polygon, y, y);
    const [stillLeft, stillRight] = extentBetween(still.polygon, y, y);
    const from = run > TOUCHING ? Math.max(least, (stillLeft - right) / run) : least;
    const to = run > TOUCHING ? Math.min(most, (stillRight - left) / run) : most;
    if (from > to) continue;
    const area = ((height / lines) * (most > least ? (to - from) / (most - least) : 1)) / SHARES.length;
    for (const share of SHARES) {
      const progress = from + share * (to - from);
      const start = Math.max(left + progress * run, stillLeft);
      const width = Math.min(right + progress * run, stillRight) - start;
      if (width < TOUCHING) continue;
      const x = start + width / 2;
      const own = sliding.depth[0] * (x - progress * run) + sliding.depth[1] * y + sliding.depth[2] + progress * rise;
      const lead = own - (still.depth[0] * x + still.depth[1] * y + still.depth[2]);
      if (lead > FLUSH) ahead += area * width;
      else if (lead < -FLUSH) behind += area * width;
    }
  }
  return [ahead, behind];
}
