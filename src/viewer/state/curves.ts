import { computed, type ReadonlySignal, type Signal as State, signal } from '@preact/signals';
import type { Signal } from '../../core/animation.js';
import { messageOf } from '../../core/errors.js';
import type { Keys } from '../../core/keys.js';
import { findSignals } from '../../core/signals.js';
import { findConverter } from '../../core/units.js';
import type { ViewerDocument } from '../../core/viewer-messages.js';
import { memoize } from '../../look/memo.js';
import { parsePlot } from '../../look/options.js';
import { unitText } from '../../look/quantities.js';

/** A signal that is plotted, and the unit that the user chose for it. */
export interface Plot {
  readonly name: string;
  readonly unit?: string;
}

/** One run's values of a plotted signal. */
export interface Curve {
  readonly plot: Plot;
  readonly run: number;
  readonly label: string;
  readonly unit: string;
  readonly keys: Keys;
  readonly convert: (value: number) => number;
}

const byName = memoize((signals: readonly Signal[]) => new Map(signals.map((one) => [one.name, one])));

/** The signals that the user plots. Values that the page lacks are asked of the server. */
export class Curves {
  readonly plots = signal<readonly Plot[]>([]);
  readonly catalogue: ReadonlySignal<readonly Signal[]> = computed(() => this.document.value.runs[0].animation.signals);
  /** Holds for the catalogue that it was fetched for. */
  private readonly fetched = signal({
    catalogue: undefined as readonly Signal[] | undefined,
    keys: new Map<string, Keys>(),
  });

  readonly shown = computed((): Curve[] => {
    const { runs } = this.document.value;
    return this.plots.value.flatMap((plot) =>
      runs.flatMap(({ label, animation }, run) => {
        const found = byName(animation.signals).get(plot.name);
        const keys = found?.keys ?? this.fetched.value.keys.get(plot.name);
        if (!found || !keys) return [];
        return {
          plot,
          run,
          keys,
          label: runs.length > 1 ? `${plot.name}, ${label}` : plot.name,
          ...unitOf(found, plot.unit),
        };
      }),
    );
  });

  constructor(
    private readonly document: State<ViewerDocument>,
    private readonly fetch: ((names: readonly string[]) => Promise<Keys[]>) | undefined,
    private readonly notify: (text: string) => void,
  ) {}

  toggle(name: string): void {
    const others = this.plots.value.filter((plot) => plot.name !== name);
    this.plots.value = others.length < this.plots.value.length ? others : [...others, { name }];
    this.fetchMissing();
  }

  /** Plots what `--plot` names. */
  plotAll(wanted: readonly string[]): void {
    const animations = this.document.value.runs.map(({ animation }) => animation);
    const all = { ...animations[0], signals: animations.flatMap(({ signals }) => signals) };
    this.plots.value = wanted
      .map(parsePlot)
      .flatMap(({ names, unit }) => findSignals(all, names).map((name) => ({ name, unit })));
  }

  async fetchMissing(): Promise<void> {
    const catalogue = this.catalogue.value;
    const known = (): Map<string, Keys> =>
      this.fetched.value.catalogue === catalogue ? this.fetched.value.keys : new Map();
    const lacksKeys = (name: string): boolean => byName(catalogue).has(name) && !byName(catalogue).get(name)?.keys;
    const missing = this.plots.value.map(({ name }) => name).filter((name) => lacksKeys(name) && !known().has(name));
    if (missing.length === 0 || !this.fetch) return;
    try {
      const columns = await this.fetch(missing);
      if (catalogue !== this.catalogue.value) return;
      this.fetched.value = {
        catalogue,
        keys: new Map([...known(), ...missing.map((name, i) => [name, columns[i]] as const)]),
      };
    } catch (error) {
      this.notify(messageOf(error));
    }
  }
}

/** The chosen unit, or else the source's display unit, if the values can be converted to it. */
export function unitOf({ unit = '', displayUnit }: Signal, chosen?: string): Pick<Curve, 'unit' | 'convert'> {
  const wanted = chosen ?? displayUnit;
  const convert = wanted ? findConverter(unit, wanted) : undefined;
  return convert && wanted ? { unit: unitText(wanted), convert } : { unit: unitText(unit), convert: (value) => value };
}
