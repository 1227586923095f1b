import type { Box } from './boxes.js';
import { same } from './same.js';

interface Entry<Item, Staged> {
  readonly item: Item;
  readonly key: string;
  readonly staged: Staged | undefined;
}

export interface Staging<Item, Staged> {
  /** Finds the item again in the next frame. */
  keyOf(item: Item, index: number): string;
  /** Undefined for an item that shows nothing. */
  stage(item: Item): Staged | undefined;
  release(staged: Staged): void;
}

/** Things to draw in order. Each stays staged from frame to frame for as long as it does not change. */
export class KeptList<Item, Staged extends { readonly box: Box }> {
  private entries: Entry<Item, Staged>[] = [];
  staged: readonly Staged[] = [];

  constructor(private readonly staging: Staging<Item, Staged>) {}

  /** Gives the boxes of whatever came, went or changed, where it was and where it is. */
  update(items: readonly Item[]): Box[] {
    const before = this.entries;
    const changed: Box[] = [];
    const isKept = new Uint8Array(before.length);
    let places: Map<string, number> | undefined;
    let next = 0;
    this.entries = items.map((item, index) => {
      const key = this.staging.keyOf(item, index);
      let place = next;
      if (before[place]?.key !== key) {
        places ??= new Map(before.map((entry, i) => [entry.key, i]));
        place = places.get(key) ?? -1;
      }
      // One that has changed places with others counts as changed, since the order decides between coincident faces.
      if (place >= next) {
        next = place + 1;
        isKept[place] = Number(same(before[place].item, item));
        if (isKept[place]) return before[place];
      }
      const staged = this.staging.stage(item);
      if (staged) changed.push(staged.box);
      return { item, key, staged };
    });
    before.forEach(({ staged }, place) => {
      if (isKept[place] || !staged) return;
      changed.push(staged.box);
      this.staging.release(staged);
    });
    if (changed.length > 0) this.staged = this.entries.map(({ staged }) => staged).filter((one) => one !== undefined);
    return changed;
  }
}
