import type { Batch } from './batches.js';
import type { Materials, Style, Variant } from './materials.js';
import type { Draw } from './queue.js';
import type { Cut, Stretch } from './segments.js';
import { groundOf } from './shadow-map.js';
import type { Staged } from './staging.js';

const SOLID_LINE = [0, 0, 0, 0];
const HIDDEN_EDGE_STRENGTH = 0.7;
const VERTICES_PER_SEGMENT = 6;

/** Turns a staged view into draw calls. */
export class Passes {
  constructor(
    private readonly staged: Staged,
    private readonly materials: Materials,
    private readonly variants: readonly Variant[],
    /** How far a line spreads to each side, in device pixels. */
    private readonly lineReach: number,
  ) {}

  /** The whole picture. Only the nearest surface of each translucent solid shows. */
  picture(): Draw[] {
    const { view, batches, lines } = this.staged;
    const wireframe = view.mode === 'wireframe';
    const opaque = batches.filter(({ like }) => wireframe || like.opacity >= 1);
    const translucent = batches.filter(({ like }) => !wireframe && like.opacity < 1);
    const dashed = wireframe ? [] : opaque.filter(({ like }) => like.hiddenEdges);
    const dash = [...view.pen.hiddenDash, 0, 0];
    const ground = this.variants.includes('SHADOWS') ? groundOf(this.staged) : undefined;
    return [
      ...(ground ? [{ material: this.materials.get('ground', this.variants, 0), shape: 3, uniforms: { ground } }] : []),
      ...(wireframe ? [] : opaque.flatMap((batch) => [this.faces('faces', batch), ...this.caps(batch)])),
      ...opaque.flatMap((batch) => this.outlines(batch)),
      ...dashed.map((batch) => this.edges('hiddenEdges', batch, dash, HIDDEN_EDGE_STRENGTH)),
      ...lines.flatMap(({ line, ...stretch }) => {
        const pattern = Array.from({ length: 4 }, (_, i) => line.stroke.dash?.[i] ?? 0);
        const behind =
          line.hiddenOpacity > 0 ? this.segments('hiddenSegments', stretch, pattern, line.hiddenOpacity) : [];
        return [behind, this.segments('segments', stretch, pattern, 1)].flat();
      }),
      ...translucent.flatMap((batch) => [
        this.faces('depth', batch),
        ...this.caps(batch),
        this.faces('blendedFaces', batch),
        ...this.outlines(batch),
      ]),
    ];
  }

  /** Only the faces and caps of these batches, as if they were opaque. */
  surfaces(batches: readonly Batch[]): Draw[] {
    return batches.flatMap((batch) => [this.faces('faces', batch), ...this.caps(batch)]);
  }

  faces(style: Style, { mesh, like, mirrored, first, count }: Batch): Draw {
    const material = this.materials.get(
      style,
      like.section ? [...this.variants, 'CUT'] : this.variants,
      this.lineReach,
    );
    return {
      material,
      shape: mesh.faces,
      copies: count,
      mirrored,
      culled: mesh.closed && !like.section,
      uniforms: { first },
    };
  }

  private cutsOf({ first, count, like }: Batch): Cut[] {
    return like.section ? this.staged.cuts.filter(({ instance }) => instance >= first && instance < first + count) : [];
  }

  private caps(batch: Batch): Draw[] {
    const cuts = this.cutsOf(batch).filter((cut) => cut.capped);
    return cuts.flatMap(({ instance, firstSegment, count }) =>
      (['capMask', 'cap'] as const).map((style) => ({
        material: this.materials.get(style, this.variants, this.lineReach),
        shape: 3 * count,
        uniforms: { first: instance, firstSegment, lean: instance % 2 === 0 ? 1 : -1 },
      })),
    );
  }

  private outlines(batch: Batch): Draw[] {
    const { mode } = this.staged.view;
    if (!batch.like.edgeColor && mode !== 'wireframe' && mode !== 'hidden-line') return [];
    const cuts = this.cutsOf(batch).map((cut) => this.segments('segments', cut, SOLID_LINE, 1));
    return [this.edges('edges', batch, SOLID_LINE, 1), ...cuts];
  }

  private edges(style: Style, { mesh, first, count }: Batch, dash: readonly number[], strength: number): Draw {
    const uniforms = { first, edges: mesh.edges, dash, strength };
    return {
      material: this.materials.get(style, [], 0),
      shape: VERTICES_PER_SEGMENT * mesh.edgeCount,
      copies: count,
      uniforms,
    };
  }

  private segments(style: Style, { firstSegment, count }: Stretch, dash: readonly number[], strength: number): Draw {
    const uniforms = { firstSegment, dash, strength };
    return { material: this.materials.get(style, [], 0), shape: VERTICES_PER_SEGMENT * count, uniforms };
  }
}
