// What a manual needs to know of a step, as data. The words are in `directing/manual/`.
import type { Vec3 } from '../core/vectors.js';

/** A feature of the moving parts and the feature that it meets, both where they are at rest. */
export interface Guide {
  readonly from: Vec3;
  readonly to: Vec3;
  /** It is one of the corners of a flat seat, of which a picture needs only two. */
  readonly isCorner?: boolean;
}

/** Where a move ends. Parts are given by id. */
export interface Seat {
  readonly relation:
    | 'fixes'
    | 'rivets'
    | 'screwsInto'
    | 'screwsOnto'
    | 'through'
    | 'into'
    | 'onto'
    | 'clips'
    | 'overHole'
    | 'atHole'
    | 'round'
    | 'on'
    | 'beside'
    | 'apart';
  /** What it goes into or on, or what it fixes. */
  readonly hosts: readonly string[];
  /** What a screw or a rivet fixes the hosts to. */
  readonly base?: string;
  readonly meshesWith: readonly string[];
  /** It has holes that must line up with those of what it meets. */
  readonly hasHoles: boolean;
  readonly guides: readonly Guide[];
}

/** Parts are given by id. */
export interface StepFacts {
  /** The planner's own title and note, by which the user's are told from them. */
  readonly title: string;
  readonly note?: string;
  /** These must be held until `heldUntil` is in, or else until the subassembly is fitted. */
  readonly held: readonly string[];
  readonly heldUntil?: string;
  /** The new parts must be fixed by something that the model lacks. */
  readonly needsFixing: boolean;
  readonly isStuck: boolean;
  /** These leave no room for a tool. */
  readonly cramped?: { readonly tool: string; readonly blockers: readonly string[] };
}
