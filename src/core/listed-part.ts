import type { Vec3 } from './vectors.js';

export const ITEM_GROUPS = ['made', 'bought', 'standard'] as const;

/** What a CAD file or a plan file says of a line of the parts list. */
export interface ItemDetails {
  /** Whether it is made for this machine, bought, or a standard part. */
  readonly group?: (typeof ITEM_GROUPS)[number];
  /** Its number in the maker's own system. */
  readonly partNumber?: string;
  /** What the file says it is. */
  readonly description?: string;
  /** The name of its material. */
  readonly material?: string;
  /** Such as "30 × 10 × 10 mm" or "⌀8 × 40 mm". */
  readonly size?: string;
  /** The mass of one, in kilograms. */
  readonly mass?: number;
}

/** A line of a parts list. */
export interface ListedPart extends ItemDetails {
  readonly name: string;
  readonly quantity: number;
  /** A unit such as "ml" or "m". A count has none. */
  readonly unit?: string;
  /** The ids of its parts. Something that the model lacks, such as glue, has none. */
  readonly parts: readonly string[];
  /** A name that fits a caption. */
  readonly shortName: string;
  /** Its name in the file, where `name` is its measured designation. */
  readonly modelName?: string;
  /** The name is in our own words, so it can be translated. */
  readonly isNameGenerated?: boolean;
  /** Such as "screw" or "bearing". */
  readonly kind?: string;
  /** The names of its copies, such as C7 and C12. */
  readonly occurrences?: readonly string[];
  /** The axis of the first copy, in the world, if it is round. */
  readonly axis?: Vec3;
}
