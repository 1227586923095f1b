import type { Color } from '../../core/vectors.js';
import type { Solid, View } from '../../look/picture.js';
import { type Box, boxesTouch, boxOf, growBox, intersectBoxes, isEmptyBox } from './boxes.js';
import type { Address, Engine } from './engine.js';
import { KeptList } from './kept-list.js';
import { type StagedStretch, type Stretch, stageStretch, stretchesOf } from './lines.js';
import type { MeshStore } from './mesh-store.js';
import { PEN_BYTES } from './pens.js';
import { Projection } from './projection.js';
import { same } from './same.js';
import { castShadows, type Shadows } from './shadows.js';
import { releaseSolid, type Stage, type StagedSolid, stageSolid } from './solids.js';
import { storeView } from './views.js';

/** A view in the engine's memory. Its solids and lines may change; for anything else, make a new one. */
export class StagedView {
  readonly area: Box;
  private readonly stage: Stage;
  private readonly solids: KeptList<Solid, StagedSolid & { readonly part: string }>;
  private readonly stretches: KeptList<Stretch & { readonly key: string }, StagedStretch>;
  /** In this order, most of what is hidden can be skipped. */
  private nearestFirst: StagedSolid[] = [];
  private address: Address;
  private shadows: Shadows | undefined;
  /** How far a change to a face can alter the picture, through the lines that it hides. */
  private apron = 0;

  constructor(
    private readonly engine: Engine,
    meshes: MeshStore,
    private readonly first: View,
    paper: Color,
  ) {
    const { area, lens, mode, pen, lighting } = first;
    this.area = boxOf(area);
    this.stage = { engine, meshes, projection: new Projection(lens, area), mode, pen, paper };
    this.address = storeView(engine, lens, lighting);
    this.solids = new KeptList({
      keyOf: (solid) => solid.key,
      stage: (solid) => {
        const staged = stageSolid(solid, this.stage, true);
        return staged && Object.assign(staged, { part: solid.part });
      },
      release: (staged) => releaseSolid(engine, staged),
    });
    this.stretches = new KeptList({
      keyOf: (stretch) => stretch.key,
      stage: (stretch) => stageStretch(stretch, engine),
      release: (staged) => engine.calls.release(staged.address),
    });
  }

  canShow({ area, lens, mode, pen, lighting }: View): boolean {
    const { first } = this;
    return same([area, lens, mode, pen, lighting], [first.area, first.lens, first.mode, first.pen, first.lighting]);
  }

  /** Gives the boxes in which the picture has changed. */
  update(view: View): Box[] {
    const moved = this.solids.update(view.solids);
    const stretches = view.lines.flatMap((line, i) =>
      stretchesOf(line, this.stage.projection, this.area).map((stretch, j) => ({ ...stretch, key: `${i} ${j}` })),
    );
    const changed = moved.concat(this.stretches.update(stretches));
    if (changed.length === 0) return changed;
    if (moved.length > 0) this.nearestFirst = this.solids.staged.toSorted((a, b) => b.depth - a.depth);
    const before = this.apron;
    const widest = (reach: number, staged: { reach: number }): number => Math.max(reach, staged.reach);
    this.apron = Math.ceil(Math.SQRT2 * this.stretches.staged.reduce(widest, this.solids.staged.reduce(widest, 0))) + 2;
    if (view.mode === 'shadows' && moved.length > 0) {
      this.releaseView();
      this.shadows = castShadows(view, this.stage);
      this.address = storeView(this.engine, view.lens, view.lighting, this.shadows);
      return [this.area];
    }
    return changed.map((box) => intersectBoxes(growBox(box, Math.max(before, this.apron)), this.area));
  }

  /** Frees its memory, and gives the boxes in which it showed anything. */
  release(): Box[] {
    const shown = [...this.solids.update([]), ...this.stretches.update([])];
    this.releaseView();
    return this.stage.mode === 'shadows'
      ? [this.area]
      : shown.map((box) => intersectBoxes(growBox(box, this.apron), this.area));
  }

  /** Whether drawing this tile could do more than fill it with the background. */
  showsIn(tile: Box): boolean {
    const region = intersectBoxes(tile, this.area);
    const window = growBox(region, this.apron);
    const touches = ({ box }: { box: Box }): boolean => boxesTouch(box, window);
    return (
      !isEmptyBox(region) &&
      (Boolean(this.shadows) || this.solids.staged.some(touches) || this.stretches.staged.some(touches))
    );
  }

  /** Draws its share of the current tile. The background is premultiplied RGBA. */
  draw(tile: Box, background: number): void {
    const { calls } = this.engine;
    const window = this.begin(tile);
    const layers: StagedSolid[] = [];
    for (const solid of this.nearestFirst) {
      if (!boxesTouch(solid.box, window)) continue;
      if (solid.isOpaque) calls.drawSolid(solid.address);
      else layers.push(solid);
    }
    const isLayered = layers.length > 0;
    if (isLayered) calls.beginLayers();
    calls.inkEdges(isLayered);
    for (const { address, segmentBytes, box } of this.stretches.staged) {
      if (boxesTouch(box, window)) calls.inkSegments(address + PEN_BYTES, segmentBytes, isLayered);
    }
    calls.shade(background, !isLayered);
    for (const solid of layers) calls.layerSolid(solid.address);
    if (isLayered) calls.blendLayers();
  }

  /** Writes the address of the nearest solid, transparent or not, at each pixel of its share of the current tile. */
  writeSolids(tile: Box, target: Address, stride: number): void {
    this.begin(tile);
    for (const solid of this.nearestFirst) this.engine.calls.drawSolid(solid.address);
    this.engine.calls.writeSolids(target, stride);
  }

  partsByAddress(): [Address, string][] {
    return this.solids.staged.map(({ address, part }) => [address, part]);
  }

  private begin(tile: Box): Box {
    const region = intersectBoxes(tile, this.area);
    const { left, top, right, bottom } = region;
    this.engine.calls.beginView(this.address, this.apron, left, top, right - left, bottom - top);
    return growBox(region, this.apron);
  }

  private releaseView(): void {
    this.engine.calls.release(this.address);
    if (this.shadows) this.engine.calls.release(this.shadows.map);
  }
}
