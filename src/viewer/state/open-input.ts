import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Bounds } from '../../core/bounds.js';
import type { PartState } from '../../core/sample.js';
import { type Continuation, splice } from '../../core/splice.js';
import type { Vec2 } from '../../core/vectors.js';
import type { ViewerDocument } from '../../core/viewer-messages.js';
import { type Film, prepareFilm } from '../../look/film.js';
import type { LookOptions } from '../../look/options.js';
import { frameAt, type Overrides, type Plane } from '../../look/overrides.js';
import type { Theme } from '../../look/theme.js';
import type { Link } from '../link/link.js';
import { turnTo } from './camera-moves.js';
import { Clock, type Span } from './clock.js';
import { Curves } from './curves.js';
import { boundsIn } from './extents.js';
import { Pane } from './pane.js';
import { PartChoices } from './part-choices.js';

/** What all open inputs share. */
export interface Surroundings {
  readonly link: Link;
  readonly theme: ReadonlySignal<Theme>;
  /** The size of picture whose lines and text suit the window. */
  readonly filmSize: ReadonlySignal<Vec2>;
  /** Set while the inputs' clocks are linked. */
  readonly sharedClock: ReadonlySignal<Clock | undefined>;
  notify(text: string): void;
}

export type Split = 1 | 2 | 4;

/** What the panes after the first show at first. */
const SPLIT_VIEWS = ['front', 'top', 'right'];
/** The options that shape the film; the viewer applies the others itself, or has no use for them. */
const FILM_OPTIONS = [
  'colors',
  'ghost',
  'hiddenEdges',
  'section',
  'explode',
  'perspective',
  'camera',
  'follow',
  'zoom',
  'target',
  'viewHeight',
  'title',
  'text',
  'trail',
  'compare',
  'label',
];

/** An input with all that the user has done to it, which outlasts a reload. */
export class OpenInput {
  readonly document: Signal<ViewerDocument>;
  readonly progress = signal<{ stage: string; fraction?: number } | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);

  readonly animation = computed(() => this.document.value.runs[0].animation);
  readonly options = computed(() => this.document.value.options as LookOptions);
  readonly span = computed((): Span => this.document.value.playback);
  readonly ownClock = new Clock(this.span);
  readonly clock = computed(() => this.surroundings.sharedClock.value ?? this.ownClock);
  readonly time = computed(() =>
    Math.min(this.span.value.to, Math.max(this.span.value.from, this.clock.value.time.value)),
  );

  readonly panes = [new Pane(), new Pane(), new Pane(), new Pane()];
  readonly split = signal<Split>(1);
  readonly activePane = signal(this.panes[0]);

  readonly parts = new PartChoices(computed(() => this.animation.value.model));
  readonly section = signal<Plane | undefined>(undefined);
  /** Undefined while the slider is put away. */
  readonly explode = signal<number | undefined>(undefined);
  readonly curves: Curves;

  private readonly prepared = computed(() => {
    const { runs, playback } = this.document.value;
    const kept = Object.entries(this.options.value).filter(([name]) => FILM_OPTIONS.includes(name));
    const options = {
      ...Object.fromEntries(kept),
      view: this.options.value.view?.slice(0, 1),
      size: this.surroundings.filmSize.value,
    };
    return prepareFilm({ runs, playback, options, still: false }, () => undefined);
  });
  readonly film = computed((): Film => ({ ...this.prepared.value, theme: this.surroundings.theme.value }));

  readonly overrides = computed(
    (): Overrides => ({
      ...this.film.value.overrides,
      hidden: this.parts.hidden.value,
      ghosted: this.parts.ghosted.value,
      selected: this.parts.selected.value,
      section: this.section.value,
      explode: this.explode.value,
    }),
  );

  constructor(
    /** Its number in messages. */
    readonly index: number,
    document: ViewerDocument,
    private readonly surroundings: Surroundings,
  ) {
    this.document = signal(document);
    const { ask } = surroundings.link;
    this.curves = new Curves(this.document, ask && ((names) => ask(index, 'signals', names)), surroundings.notify);
  }

  /** Takes up what the options ask for. */
  begin(): void {
    const { playback } = this.document.value;
    const { mode = 'shaded', view = [], plot = [] } = this.options.value;
    const { ghosted = [], section, explode } = this.film.value.overrides;
    // A simulation is best seen from its start; an assembly there is a single part.
    const fromStart = this.animation.value.timeIsReal && playback.stillTime === playback.to;
    this.ownClock.seek(fromStart ? playback.from : playback.stillTime);
    this.parts.ghosted.value = ghosted;
    this.section.value = section;
    this.explode.value = explode;
    for (const pane of this.panes) {
      pane.mode.value = mode;
      pane.edges.value = this.document.value.options.edges !== false;
    }
    this.splitInto(view.length > 2 ? 4 : view.length === 2 ? 2 : 1);
    this.curves.plotAll(plot);
  }

  splitInto(split: Split): void {
    batch(() => {
      for (let i = this.split.value; i < split; i++) {
        if (this.panes[i].aim.value.kind !== 'directed') continue;
        turnTo(this, this.panes[i], this.options.value.view?.[i] ?? SPLIT_VIEWS[i - 1]);
      }
      this.split.value = split;
      if (this.panes.indexOf(this.activePane.value) >= split) this.activePane.value = this.panes[0];
    });
  }

  reload(document: ViewerDocument): void {
    batch(() => {
      this.document.value = document;
      this.progress.value = undefined;
      this.problem.value = undefined;
    });
    this.curves.fetchMissing();
  }

  extend(continuation: Continuation): void {
    const { runs, playback, ...rest } = this.document.value;
    const animation = splice(runs[0].animation, continuation);
    this.document.value = { ...rest, runs: [{ ...runs[0], animation }], playback: { ...playback, to: animation.end } };
  }

  /** The parts of every run as they are shown at `time`, less the scenery. */
  partsAt(time: number): PartState[] {
    return this.document.value.runs
      .flatMap(({ animation }) => frameAt(animation, time, this.overrides.value).parts)
      .filter(({ part }) => !part.backdrop);
  }

  boundsNow(): Bounds {
    return boundsIn(this.partsAt(this.time.value));
  }
}
