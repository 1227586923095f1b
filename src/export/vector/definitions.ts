import type { Sketch } from '../../render/vector/drawing.js';
import { short } from '../../render/vector/path-data.js';
import { type PathWriter, plainPath, shiftOf, sketchMarkup, svgText } from './svg-markup.js';

/** References need it: Inkscape 1.2 draws nothing for a plain `href`. */
export const XLINK = ' xmlns:xlink="http://www.w3.org/1999/xlink"';

/** A reference costs about this many characters, so a shorter path is cheaper to repeat. */
const SHORTEST_SHARED = 51;

/** Stores each sketch and each path that is used more than once under `<defs>`. */
export class Definitions {
  readonly markup: string[] = [];
  private readonly sketchUses = new Map<string, number>();
  private readonly pathUses = new Map<string, number>();
  private readonly ids = new Map<string, string>();

  /** It must be given every use that will be written. */
  constructor(sketches: readonly Sketch[]) {
    for (const sketch of sketches) {
      if (count(this.sketchUses, sketchMarkup(sketch)) > 1) continue;
      for (const { path } of [...sketch.faces, ...sketch.hatches, ...sketch.lines]) count(this.pathUses, path);
    }
  }

  use(sketch: Sketch, name: string | undefined): string {
    const plain = sketchMarkup(sketch);
    const label = name === undefined ? '' : ` aria-label="${svgText(name)}"`;
    if (this.sketchUses.get(plain) === 1)
      return `<g${label}${shiftOf(sketch.origin)}>${sketchMarkup(sketch, this.writePath)}</g>`;
    const id = this.define(plain, (own) => `<g id="${own}">${sketchMarkup(sketch, this.writePath)}</g>`);
    return `<use xlink:href="#${id}"${label} x="${short(sketch.origin[0], 2)}" y="${short(sketch.origin[1], 2)}"/>`;
  }

  /** The id of a clipping path. */
  window(path: string): string {
    return this.define(`window ${path}`, (id) => `<clipPath id="${id}">${plainPath(path, '')}</clipPath>`);
  }

  private readonly writePath: PathWriter = (path, attributes) => {
    if (this.pathUses.get(path) === 1 || path.length < SHORTEST_SHARED) return plainPath(path, attributes);
    return `<use xlink:href="#${this.define(path, (id) => plainPath(path, ` id="${id}"`))}"${attributes}/>`;
  };

  private define(content: string, write: (id: string) => string): string {
    const known = this.ids.get(content);
    if (known) return known;
    const id = `d${this.ids.size.toString(36)}`;
    this.ids.set(content, id);
    const markup = write(id);
    this.markup.push(markup);
    return id;
  }
}

function count(uses: Map<string, number>, key: string): number {
  const total = (uses.get(key) ?? 0) + 1;
  uses.set(key, total);
  return total;
}
