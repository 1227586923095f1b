// The lines of the parts list. Two parts are one item only if they are congruent, and nothing in their data differs.
import { densityOf } from '../../assembly/densities.js';
import { describeFeatures } from '../../assembly/describe.js';
import type { Features } from '../../assembly/kinds/features.js';
import { groupBy, sumBy } from '../../core/collections.js';
import type { ItemDetails, ListedPart } from '../../core/listed-part.js';
import { ownOccurrence } from '../../core/model.js';
import { KEPT_REASONS, type KeptUnit } from '../parts/kept-units.js';
import { distinguish, ownNames } from '../parts/like-parts.js';
import type { Machine } from '../parts/machine.js';
import { idsOf } from '../parts/named-parts.js';
import { drawingNumberOf } from '../parts/tidy-name.js';
import { mainPartOf, type RigidUnit } from '../parts/units.js';
import { copyNumberRemover } from './copy-numbers.js';
import { sizeOf } from './item-size.js';

/** What the plan file says. `names` and `details` are by id. */
export interface ItemSettings {
  readonly names: Readonly<Record<string, string>>;
  readonly groupNames: readonly RigidUnit[];
  readonly details: ReadonlyMap<string, ItemDetails>;
}

/** One part, or one unit that is kept whole. */
interface Piece {
  readonly unit: RigidUnit;
  readonly features: Features;
  /** It is empty where the file's name says nothing. */
  readonly name: string;
  readonly isNamedByUser: boolean;
  readonly shape: string;
  readonly details: ItemDetails;
}

const STANDARD_KINDS: readonly Features['kind'][] = ['screw', 'nut', 'washer', 'key', 'rivet', 'retaining ring'];
/** Any other pin, such as a piston's, is taken to be made for its machine. */
const STOCK_PIN = /dowel|(spring|roll|split|parallel) pin|zylinderstift|spannstift|\b(din|iso|ansi|asme|jis) ?\d/i;
const BOUGHT_KINDS: readonly Features['kind'][] = ['bought unit', 'bearing', 'belt', 'spring', 'seal'];
/** A longer name does not fit a caption. */
const MAX_SHORT_NAME = 36;
/** Fusion gives this material to every body that was given none. */
const DEFAULT_MATERIAL = 'Steel';
const MIN_DEFAULTED_ITEMS = 4;

export function findItems(machine: Machine, kept: readonly KeptUnit[], settings: ItemSettings): ListedPart[] {
  const pieces = piecesOf(machine, kept, settings);
  const withoutCopyNumber = copyNumberRemover(
    pieces.flatMap(({ name, isNamedByUser }) => (isNamedByUser ? [] : name)),
    new Set(pieces.flatMap(({ name, features }) => (features.standard === undefined ? [] : name))),
  );
  const stemOf = ({ name, isNamedByUser }: Piece): string => (isNamedByUser ? name : withoutCopyNumber(name));
  const groups = [...groupBy(pieces, (piece) => JSON.stringify([piece.shape, stemOf(piece), piece.details])).values()];
  const materials = groups.flatMap(([{ unit }]) => machine.parts[unit.parts[0]].part.product?.material ?? []);
  const isDefaulted = materials.length >= MIN_DEFAULTED_ITEMS && materials.every((one) => one === DEFAULT_MATERIAL);
  const items = groups.map((like) => {
    const [first] = like;
    const name = like.some((other) => other.name !== first.name) ? stemOf(first) : first.name;
    const isGiven = settings.details.get(idsOf(machine, first.unit.parts)[0])?.material !== undefined;
    return itemOf(machine, like, name, isDefaulted && !isGiven);
  });
  const [names, shortNames] = (['name', 'shortName'] as const).map((key) =>
    distinguish(items.map((item) => item[key])),
  );
  return items.map((item, i) => ({ ...item, name: names[i], shortName: shortNames[i] }));
}

function piecesOf(machine: Machine, kept: readonly KeptUnit[], { names, groupNames, details }: ItemSettings): Piece[] {
  const nameOf = ownNames(machine.model);
  const inKept = new Set(kept.flatMap(({ parts }) => parts));
  const single = machine.parts.flatMap(({ part, item, features }, i): Piece[] => {
    if (inKept.has(i)) return [];
    const { partNumber = drawingNumberOf(part.name), description, material } = part.product ?? {};
    const isNamedByUser = Object.hasOwn(names, part.id);
    const name = isNamedByUser ? names[part.id] : nameOf(part);
    const all = { partNumber, description, material, ...details.get(part.id) };
    return [{ unit: { parts: [i] }, features, name, isNamedByUser, shape: `${item}`, details: all }];
  });
  const whole = kept.map((unit): Piece => {
    const found = machine.assembly.units.find(
      ({ parts }) => parts.length === unit.parts.length && parts.includes(unit.parts[0]),
    );
    const features = found?.features ?? (unit.reason === KEPT_REASONS.bought ? { kind: 'bought unit' } : {});
    const { partNumber, description } = machine.model.parts.find(({ id }) => id === found?.group)?.product ?? {};
    const main = machine.parts[mainPartOf(machine, unit)];
    const items = unit.parts.map((part) => machine.parts[part].item);
    return {
      unit,
      features,
      name: unit.name ?? main.caption,
      isNamedByUser: groupNames.some(({ name }) => name === unit.name),
      // Like bearings are often drawn with other numbers of balls, or with their cages turned.
      shape: features.kind === 'bearing' ? `${describeFeatures(features)?.sizes}` : `${items.sort((a, b) => a - b)}`,
      details: { partNumber, description, ...details.get(main.part.id) },
    };
  });
  return [...single, ...whole];
}

function itemOf(machine: Machine, like: readonly Piece[], ownName: string, hasDefaultMaterial: boolean): ListedPart {
  const [{ unit, features, isNamedByUser, details }] = like;
  const { kind, standard, drive } = features;
  const main = machine.parts[mainPartOf(machine, unit)];
  const described = kind === 'bought unit' || main.part.sizeIsGuessed ? undefined : describeFeatures(features);
  const designation =
    described && `${described.noun[0].toUpperCase()}${described.noun.slice(1)} ${described.sizes}`.trim();
  // A nut that takes no spanner is an insert or a T-nut, and its name says more than its thread does.
  const isStockPin = kind === 'pin' && STOCK_PIN.test(ownName);
  const isMeasured =
    isStockPin || (standard !== undefined && (kind !== 'nut' || (drive !== undefined && fitsItsScrew(machine, unit))));
  const isStandard = STANDARD_KINDS.includes(kind) || isStockPin || (kind === 'bearing' && standard !== undefined);
  const isOfNoUse = ownName === '' || ownName.length > MAX_SHORT_NAME;
  const measuredName = !isNamedByUser && (isMeasured || isOfNoUse) ? designation : undefined;
  const name = measuredName ?? (ownName || main.caption.replace(/ \(\w+\)$/, ''));
  const group = details.group ?? (isStandard ? 'standard' : BOUGHT_KINDS.includes(kind) ? 'bought' : 'made');
  const material = hasDefaultMaterial ? undefined : details.material;
  // The model of a bought thing is seldom solid where the thing is, or of one material.
  const isWeighed = unit.parts.length === 1 && kind !== 'bought unit' && kind !== 'bearing' && !main.part.sizeIsGuessed;
  const volume = isWeighed ? sumBy(unit.parts, (part) => machine.assembly.parts[part].inertia?.mass ?? 0) : 0;
  const parts = like.flatMap((piece) => piece.unit.parts.map((part) => machine.parts[part].part));
  return {
    ...details,
    name,
    shortName:
      ownName.length > MAX_SHORT_NAME && !isNamedByUser ? (designation ?? shortened(ownName)) : ownName || name,
    modelName: measuredName && ownName ? ownName : undefined,
    isNameGenerated: measuredName !== undefined || ownName === '',
    quantity: like.length,
    parts: parts.map(({ id }) => id),
    group,
    kind: kind === 'bought unit' ? undefined : kind,
    material,
    size: details.size ?? sizeOf(machine, unit),
    mass: details.mass ?? (volume * (densityOf(material) ?? 0) || undefined),
    occurrences: [...new Set(parts.flatMap((part) => (unit.parts.length === 1 && ownOccurrence(part)) || []))],
    axis: main.round?.axis.direction,
  };
}

/** A nut that is drawn at its tap drill size may measure as the next smaller one. */
function fitsItsScrew({ parts, links }: Machine, { parts: [nut] }: RigidUnit): boolean {
  return [...links[nut].keys()].every((other) => {
    const { kind, standard } = parts[other].features;
    return kind !== 'screw' || standard === undefined || standard === parts[nut].features.standard;
  });
}

/** Cuts a name at the last blank or hyphen that leaves it short enough. */
const shortened = (name: string): string => `${name.slice(0, MAX_SHORT_NAME + 1).replace(/[\s,(-]+[^\s,(-]*$/, '')}…`;
