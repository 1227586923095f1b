// What a step says: what goes where, from which side, and with what.
import { groupBy, sortBy } from '../../core/collections.js';
import { formatLength } from '../../core/format-length.js';
import type { Slide } from '../../core/manual.js';
import { DEGREE } from '../../core/numbers.js';
import { cross, dot, type Vec3 } from '../../core/vectors.js';
import { MAX_HANDS } from '../../planning/gravity/turn-overs.js';
import type { Move, Plan, Step } from '../../planning/plan.js';
import type { Seat } from '../../planning/step-facts.js';
import { isTilt } from '../paths.js';
import type { StepLayout } from '../steps/step-layout.js';
import type { WordingKey } from './english.js';
import type { PartPhrases } from './part-phrases.js';
import { capitalised } from './wording.js';

/** A direction is along an axis if their cosine is above the first of these, and slanted if it is above the second. */
const [ALONG, SLANTED] = [0.93, 0.4];
const MAX_TITLE_NAMES = 3;
const SCREWED: readonly Seat['relation'][] = ['fixes', 'screwsInto', 'screwsOnto'];
/** Each of these says more than the next. */
const IN_HOLES: readonly Seat['relation'][] = ['fixes', 'rivets', 'screwsInto', 'through', 'into'];
/** A joint's sentences come in the order of its parts: a washer, the screw, a washer on it, and the nut. */
const JOINT_ORDER: Partial<Record<Seat['relation'], number>> = { atHole: -1, overHole: -1, onto: 1, screwsOnto: 2 };
const SLIDING: readonly Seat['relation'][] = ['into', 'through', 'onto'];
const INSIDE: readonly Seat['relation'][] = ['into', 'through'];

/** The moves that one sentence can describe. */
function likeMoves({ moves }: Step, phrases: PartPhrases): Move[][] {
  const numbersOf = ({ parts }: Move): number[] => phrases.counts(parts).map(([part]) => part.number);
  const groups = [...groupBy(moves, (move) => `${numbersOf(move).sort()}`).values()];
  return sortBy(groups, (some) => JOINT_ORDER[sharedRelation(some)] ?? 0);
}

/** Like parts have like seats, but the model may show less of one than of another. */
function sharedRelation(moves: readonly Move[]): Seat['relation'] {
  const all = new Set(moves.map(({ seat }) => seat?.relation ?? 'apart'));
  if (all.size > 1) all.delete('apart');
  if (all.size === 1) return [...all][0];
  const isAllInside = [...all].every((relation) => IN_HOLES.includes(relation));
  return (isAllInside && IN_HOLES.find((relation) => all.has(relation))) || 'beside';
}

export function stepTitle({ step, isRemoval }: StepLayout, phrases: PartPhrases): string {
  const { wording } = phrases;
  const named = groupBy(step.moves, (move) => {
    const letter = phrases.letterOfMove(move);
    const part = phrases.partOf(move.main ?? move.parts[0]);
    return letter ? wording.say('within', { letter }) : (part?.shortName ?? step.title);
  });
  const names = [...named].map(([name, { length: count }]) =>
    count > 1 ? wording.say('titleWithCount', { name, count }) : name,
  );
  const title =
    step.title === step.facts?.title && !step.facts.isStuck ? wording.list(names, MAX_TITLE_NAMES) : step.title;
  return isRemoval ? wording.say('takeOffTitle', { title }) : title;
}

/** The action, with its tool; then what to hold; then the user's own note. */
export function stepText(
  layout: StepLayout,
  before: StepLayout | undefined,
  axes: Slide['axes'] | undefined,
  phrases: PartPhrases,
  plan: Plan,
): string[] {
  const { wording } = phrases;
  const { step, isRemoval } = layout;
  const { tools = [], torque, note = '', facts } = step;
  const groups = isRemoval ? likeMoves(step, phrases).reverse() : likeMoves(step, phrases);
  const justBuilt = groups.find((moves) =>
    moves.some(({ subassembly }) => subassembly && subassembly === before?.step.within),
  );
  const isTurned = justBuilt && before && dot(before.up, layout.up) < ALONG;
  const action = [
    isTurned && wording.say('turnSubassembly', { parts: phrases.ofMoves(justBuilt) }),
    ...groups.flatMap((moves) => (isRemoval ? removal(moves, phrases) : fitting(moves, layout.up, axes, phrases))),
    !isRemoval &&
      step.moves.some(
        ({ parts, subassembly }) => subassembly === undefined && parts.some((id) => plan.replaces?.includes(id)),
      ) &&
      wording.say('fitNew'),
    tools.length > 0 &&
      !(isRemoval && groups[0]?.[0].seat?.relation === 'rivets') &&
      wording.say('useTools', { tools: wording.list(tools.map((tool) => wording.term(tool))) }),
    !isRemoval && torque !== undefined && wording.say('torque', { torque }),
  ];
  const ownNote = facts?.note ? note.replace(facts.note, '').trim() : note;
  return [action, isRemoval ? [] : holding(step, phrases), isRemoval ? [] : [ownNote]]
    .map((sentences) => [...new Set(sentences.filter(Boolean))].join(' '))
    .filter(Boolean);
}

function fitting(
  moves: readonly Move[],
  up: Vec3,
  axes: Slide['axes'] | undefined,
  phrases: PartPhrases,
): (string | false)[] {
  const { wording } = phrases;
  const [{ path, bend }] = moves;
  const parts = phrases.ofMoves(moves);
  if (path.length === 0) return [wording.say('start', { parts })];
  const seats = moves.flatMap((move) => move.seat ?? []);
  const sideAt = (leg: number): WordingKey => {
    const sides = new Set(moves.map((move) => sideOf(move.path.at(leg)?.direction ?? up, up, axes)));
    return sides.size === 1 ? [...sides][0] : 'alongArrows';
  };
  const side = sideAt(-1);
  const [last, ...earlier] = path;
  const isTwist = isTilt(last) && earlier.every((leg) => Math.abs(dot(leg.direction, last.direction)) > ALONG);
  const ending = isTwist
    ? wording.say('thenTurn', { angle: Math.round(Math.abs(last.turn?.angle ?? 0) / DEGREE) })
    : moves.some((move) => move.path.some(isTilt))
      ? wording.say('tilts')
      : sideAt(0) !== side && wording.say('thenMove', { from: wording.say(sideAt(0)) });
  const relation = sharedRelation(moves);
  const bases = seats.flatMap(({ base }) => base ?? []);
  const hosts = seats.flatMap((seat) => seat.hosts);
  const held = hosts.filter((id) => !bases.includes(id));
  const isOneItem = relation === 'fixes' && phrases.counts([...hosts, ...bases]).length === 1;
  const isJoint = (relation === 'fixes' && !isOneItem) || relation === 'rivets';
  const key = relation === 'rivets' ? 'rivetsTo' : relation === 'on' && side !== 'fromAbove' ? 'against' : relation;
  const gears = seats.flatMap(({ meshesWith }) => meshesWith);
  const isRivet = phrases.partOf(bend?.part ?? '')?.kind === 'rivet';
  return [
    capitalised(
      wording.say(isOneItem ? 'fixesTogether' : key, {
        parts,
        hosts: phrases.ofSeats(isJoint ? (held.length > 0 ? held : hosts) : [...hosts, ...bases]),
        base: phrases.ofSeats(bases),
        from: wording.say(side),
      }),
    ),
    ending,
    gears.length > 0 && wording.say('mesh', { hosts: phrases.ofSeats(gears) }),
    seats.some(({ hasHoles }) => hasHoles) && wording.say('lineUp'),
    bend !== undefined &&
      (isRivet
        ? relation !== 'rivets' && wording.say('setRivet')
        : capitalised(wording.say('flexes', { parts: phrases.of([bend.part]) }))),
  ];
}

function removal(moves: readonly Move[], phrases: PartPhrases): string[] {
  const relation = sharedRelation(moves);
  const hosts = phrases.ofSeats(moves.flatMap(({ seat }) => seat?.hosts ?? []));
  const key: WordingKey = SCREWED.includes(relation)
    ? 'unscrew'
    : relation === 'rivets'
      ? 'drillOut'
      : relation === 'apart'
        ? 'takeAway'
        : INSIDE.includes(relation)
          ? 'takeOut'
          : 'takeOff';
  return [capitalised(phrases.wording.say(key, { parts: phrases.ofMoves(moves), hosts }))];
}

function holding({ facts, moves }: Step, phrases: PartPhrases): (string | false)[] {
  const { wording } = phrases;
  const { held = [], heldUntil, needsFixing = false } = facts ?? {};
  const values = { parts: phrases.ofSeats(held, 1), next: phrases.of(heldUntil === undefined ? [] : [heldUntil]) };
  return [
    needsFixing && wording.say(SLIDING.includes(sharedRelation(moves)) ? 'maySlip' : 'fixIt'),
    held.length > 0 && capitalised(wording.say(heldUntil === undefined ? 'holdUntilFitted' : 'holdUntil', values)),
    held.length > MAX_HANDS && wording.say('moreHands'),
  ];
}

export const forcedIn = ({ moves }: Step, { forced }: Plan): Plan['forced'] =>
  forced.filter(({ parts }) => moves.some((move) => move.parts.join() === parts.join()));

/** What the model does not allow in this step. */
export function stepWarnings(step: Step, phrases: PartPhrases, plan: Plan, hasScale: boolean): string[] {
  const { wording } = phrases;
  const own = forcedIn(step, plan);
  const values = {
    parts: phrases.of(own.flatMap(({ parts }) => parts)),
    hosts: phrases.of(own.flatMap(({ through }) => through)),
    depth: formatLength(Math.max(0, ...own.map(({ depth }) => depth))),
  };
  const { cramped, isStuck = false } = step.facts ?? {};
  return [
    isStuck && wording.say('stuck'),
    own.length > 0 && wording.say(hasScale ? 'forced' : 'forcedWithoutSize', values),
    cramped && wording.say('cramped', { tool: wording.term(cramped.tool), hosts: phrases.of(cramped.blockers) }),
  ].filter((line) => typeof line === 'string');
}

/** The side that a part comes from, as the reader sees the picture. */
function sideOf(direction: Vec3, up: Vec3, axes: Slide['axes'] | undefined): WordingKey {
  const rise = dot(direction, up);
  if (Math.abs(rise) > ALONG) return rise > 0 ? 'fromAbove' : 'fromBelow';
  if (Math.abs(rise) > SLANTED) return rise > 0 ? 'slantAbove' : 'slantBelow';
  if (!axes) return 'alongArrows';
  const [right, front] = [dot(direction, axes.right), dot(direction, cross(axes.right, up))];
  const across = right > 0 ? 'Right' : 'Left';
  const depth = front > 0 ? 'Front' : 'Back';
  return Math.abs(right) > ALONG ? `from${across}` : Math.abs(front) > ALONG ? `from${depth}` : `from${depth}${across}`;
}
