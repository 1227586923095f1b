import type { Mesh } from '../../core/mesh.js';
import { findEdges } from '../../geometry/edges.js';
import type { Address, Engine } from './engine.js';
import { type PackedMesh, packMesh } from './pack-mesh.js';

export interface StoredMesh extends Omit<PackedMesh, 'bytes'> {
  readonly address: Address;
  readonly size: number;
  /** How many staged solids use it. */
  users: number;
}

/** Springs and hoses bring a new mesh with every frame, so those that nothing uses cannot all be kept. */
const MOST_IDLE_BYTES = 32 * 2 ** 20;

/** The meshes that are in the engine's memory. */
export class MeshStore {
  private readonly stored = new Map<Mesh, StoredMesh>();
  private addedBytes = 0;

  constructor(
    private readonly engine: Engine,
    private readonly packed: ReadonlyMap<Mesh, PackedMesh>,
  ) {}

  get(mesh: Mesh): StoredMesh {
    const known = this.stored.get(mesh);
    if (known) return known;
    const { bytes, ...measures } = this.packed.get(mesh) ?? packMesh(mesh, findEdges(mesh));
    const stored = { ...measures, address: this.engine.store(bytes), size: bytes.length, users: 0 };
    this.stored.set(mesh, stored);
    this.addedBytes += bytes.length;
    return stored;
  }

  /** Call between frames. */
  dropIdle(): void {
    if (this.addedBytes < MOST_IDLE_BYTES) return;
    this.addedBytes = 0;
    for (const [mesh, { address, users }] of this.stored) {
      if (users > 0) continue;
      this.engine.calls.release(address);
      this.stored.delete(mesh);
    }
  }
}
