import type { WorkMeter } from '../geometry/collision/work-meter.js';

/**
 * By default a run may do this much work, and this much more for each part. A computer does about 15 million units in
 * a second. Work is counted in place of time, so that a plan is the same on every computer.
 */
const MAX_WORK = { base: 1.2e9, perPart: 1e6 };
/** Each kind of search for paths that bend or turn may take this fraction of it, so that none starves the next. */
const SEARCH_SHARE = 0.05;

/** Until they have done this much work together, searches of one kind may each do this many times their usual share. */
const EARLY_SEARCHES = { work: 15e6, factor: 4 };

export interface BudgetSettings {
  /** The time allowed, in seconds. It takes the place of the limit on work. */
  readonly timeLimit?: number;
  /** The work allowed, in place of the default. */
  readonly maxWork?: number;
  /** Gives the time in milliseconds. */
  now(): number;
}

/** Says when planning must end. */
export class Budget {
  /** Set once the planner has been told to stop. */
  reached?: 'time' | 'work';
  /** Whether a search for a path was left out, or broken off, to save work. */
  hasSkippedSearch = false;
  private readonly deadline: number;
  private meter: WorkMeter = { spent: 0 };
  private maxWork = Infinity;
  private readonly searched = new Map<object, number>();

  constructor(private readonly settings: BudgetSettings) {
    this.deadline = settings.now() + 1000 * (settings.timeLimit ?? Infinity);
  }

  /** Starts to count the work on a model of so many parts. */
  watch(meter: WorkMeter, parts: number): void {
    const { timeLimit, maxWork } = this.settings;
    this.meter = meter;
    this.maxWork = maxWork ?? (timeLimit === undefined ? MAX_WORK.base + MAX_WORK.perPart * parts : Infinity);
  }

  get share(): number {
    return this.meter.spent / this.maxWork;
  }

  isSpent(): boolean {
    if (this.meter.spent > this.maxWork) this.reached ??= 'work';
    if (this.settings.now() > this.deadline) this.reached ??= 'time';
    return this.reached !== undefined;
  }

  /** Runs a search that may do `work`. It is given a function that says when to give up. */
  search<Result>(kind: object, work: number, run: (isOver: () => boolean) => Result | undefined): Result | undefined {
    const searched = this.searched.get(kind) ?? 0;
    if (searched > SEARCH_SHARE * this.maxWork) {
      this.hasSkippedSearch = true;
      return undefined;
    }
    const start = this.meter.spent;
    const allowed = searched < EARLY_SEARCHES.work ? EARLY_SEARCHES.factor * work : work;
    const result = run(() => this.meter.spent > start + allowed || this.isSpent());
    this.searched.set(kind, searched + this.meter.spent - start);
    return result;
  }
}
