import { maxOf, sortBy, sumBy } from '../../core/collections.js';
import { uprightOf } from '../gravity/upright.js';
import { fastenerOf, type PlanningJob } from '../job.js';
import { neighboursOf } from '../parts/machine.js';
import { carries } from '../parts/shafts.js';
import { largestOf, mainPartOf, type RigidUnit } from '../parts/units.js';

export interface BaseChoice {
  readonly unit: RigidUnit;
  /** How much less likely it is than the best, as a cost. */
  readonly cost: number;
}

/** A part's merit is multiplied by these. What turns, bends or is bought is mounted on something else. */
const MERIT = {
  named: 1.5,
  namedOtherwise: 0.5,
  shaft: 2,
  round: 0.8,
  wheel: 0.5,
  rod: 0.6,
  known: 0.4,
  bought: 0.3,
  fastener: 0.05,
};
/** A name that ends with one of these words is evidence too. */
const BASE_NAME =
  /(?<!\p{L})(base( ?(plate|link))?|frame|housing|body|chassis|bed|(grund|boden)platte|geh(ä|ae)use|b[âa]ti)[\s\d]*$/iu;
/** A part with one of these words in its name is fitted to something else, however well the machine stands on it. */
const FITTED_NAME =
  /(?<!\p{L})(cover|lid|cap|shell|jaw|lever|handle|hopper|leg|landing ?gear|deckel|couvercle)(?!\p{L})/iu;
/** A neighbour counts for this much, where one that is seated on the part counts for 1. */
const HOLD = { loose: 0.3, fastener: 0.2, none: 0.1, bench: 1 };
/** Standing well as the foot of the machine multiplies a part's merit by e to this power, for each unit of worth. */
const STANDING = 0.35;
/** An open sheet counts as a wall whose thickness is this fraction of its size. */
const SHEET_THICKNESS = 0.002;
const SHORT_LIST = 6;
const COST_PER_E = 10;

/**
 * The likely bases, the best first: large parts on which many others are seated, and on which the machine stands. Where
 * there is no frame, it is the shaft that carries most. How the model lies in its file plays no part.
 */
export function rankBases(job: PlanningJob, units: readonly RigidUnit[]): BaseChoice[] {
  const chosen = units.find(({ parts }) => job.base !== undefined && parts.includes(job.base));
  if (chosen) return [{ unit: chosen, cost: 0 }];
  const all = units.flatMap((unit) => unit.parts);
  const inside = new Set(all);
  const others = units.filter((unit) => !fastenerOf(job, unit)).length - 1;
  const mainOf = (unit: RigidUnit) => job.parts[mainPartOf(job, unit)];
  const frameBulk = maxOf(units, (unit) => (mainOf(unit).round ? 0 : bulkOf(job, unit)));

  function roleOf(unit: RigidUnit): number {
    const { round, features } = mainOf(unit);
    if (fastenerOf(job, unit)) return MERIT.fastener;
    if (features.kind === 'bought unit' || features.kind === 'bearing') return MERIT.bought;
    // A gear is a fit base only if it is much more than its teeth, as a housing with a ring gear is.
    if (features.kind && !features.toothings?.[0].isInternal) return MERIT.known;
    if (!round) return 1;
    const touched = [...neighboursOf(job, unit.parts)].filter(
      (other) => inside.has(other) && !job.fasteners.has(other),
    );
    const carried = new Set(touched.filter((other) => carries(job, unit.parts[0], other)));
    if (
      carried.size >= 2 &&
      carried.size >= others / 2 &&
      (bulkOf(job, unit) > frameBulk || inside.size < job.parts.length)
    )
      return MERIT.shaft;
    // In the whole machine a ring round a shaft may be its housing, but on a bench it is a wheel.
    const isOnShaft = touched.some((other) => carries(job, other, unit.parts[0]));
    if (inside.size < job.parts.length && isOnShaft) return MERIT.wheel;
    return round.length > round.diameter ? MERIT.rod : MERIT.round;
  }

  function seatsOn(unit: RigidUnit): number {
    const touched = [...neighboursOf(job, unit.parts)].filter((other) => inside.has(other));
    const holdOn = (other: number): number =>
      job.fasteners.has(other)
        ? HOLD.fastener
        : unit.parts.some((own) => job.collider.touches(own, other))
          ? 1
          : HOLD.loose;
    return HOLD.none + sumBy(touched, holdOn);
  }

  const rough = units.map((unit) => ({
    unit,
    own: bulkOf(job, unit) * roleOf(unit) * meritOfName(mainOf(unit).caption),
    seats: seatsOn(unit),
  }));
  const rated = sortBy(rough, ({ own, seats }) => -own * Math.sqrt(seats + HOLD.bench))
    .slice(0, SHORT_LIST)
    .map(({ unit, own, seats }) => {
      const { worth } = uprightOf(job, unit.parts, all);
      return {
        unit,
        merit: Math.log(own * Math.sqrt(seats + (seats > HOLD.none ? HOLD.bench : 0))) + STANDING * worth,
      };
    });
  const best = Math.max(...rated.map(({ merit }) => merit));
  return sortBy(rated, ({ merit }) => -merit).map(({ unit, merit }) => ({ unit, cost: COST_PER_E * (best - merit) }));
}

const meritOfName = (name: string): number =>
  BASE_NAME.test(name) ? MERIT.named : FITTED_NAME.test(name) ? MERIT.namedOtherwise : 1;

/** A length that mixes three measures. Area alone would favour a finned part, volume a motor, and size a rod. */
function bulkOf(job: PlanningJob, unit: RigidUnit): number {
  const [size, area, volume] = (['size', 'area', 'volume'] as const).map((measure) => largestOf(job, unit, measure));
  return Math.cbrt(size * Math.sqrt(area) * Math.cbrt(Math.max(volume, SHEET_THICKNESS * size * area)));
}
