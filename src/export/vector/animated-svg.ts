import type { Vec2 } from '../../core/vectors.js';
import type { Figure } from '../../look/picture.js';
import type { Group } from '../../render/vector/drawing.js';
import { figurePath } from '../../render/vector/figure-path.js';
import { type Channel, channelOf } from '../../render/vector/motion/channel.js';
import type { Clip, Key } from '../../render/vector/motion/clips.js';
import type { Cel, Reel } from '../../render/vector/motion/draw-film.js';
import { placedBy } from '../../render/vector/motion/figure-showings.js';
import { short } from '../../render/vector/path-data.js';
import { Definitions, XLINK } from './definitions.js';
import { figureMarkup, opacityOf, shiftOf, svgDocument } from './svg-markup.js';

/** How far what is written may differ from the source: in pixels, and in opacity. */
const [SHIFT_TOLERANCE, OPACITY_TOLERANCE] = [0.25, 0.02];

/** What makes an element change. Its attributes hold the last picture, for programs that do not animate. */
interface Change {
  readonly attributes: string;
  readonly children: string;
}

/** A reel as SVG that loops by SMIL. It has no script and refers to nothing outside, so it plays inside `<img>`. */
export function animatedSvg(reel: Reel, title: string): string {
  const clock = new Clock(reel.seconds);
  const groups = reel.views.flatMap(({ clips }) =>
    clips.flatMap(({ content }) => [...content.groups, ...content.trim]),
  );
  const definitions = new Definitions(groups.flatMap(({ sketches }) => sketches));
  const uses = (list: readonly Group[]): string =>
    list.flatMap(({ part, sketches }) => sketches.map((sketch) => definitions.use(sketch, part))).join('');
  const layerMarkup = (clip: Clip<Cel>): string => {
    const { attributes, children } = join(
      clock.showing(clip),
      clock.fading(clip),
      clock.shifting(channelOf(clip.keys, 1, 3, SHIFT_TOLERANCE)),
    );
    const { groups, window, trim } = clip.content;
    const content =
      window === undefined ? uses(groups) : `<g clip-path="url(#${definitions.window(window)})">${uses(groups)}</g>`;
    return `<g${attributes}>${children}${content}${uses(trim)}</g>`;
  };
  const views = reel.views.flatMap(({ area: { x, y, width, height }, clips }, i) => [
    `<clipPath id="view${i}"><rect x="${x}" y="${y}" width="${width}" height="${height}"/></clipPath>`,
    `<g clip-path="url(#view${i})">`,
    ...clips.map(layerMarkup),
    '</g>',
  ]);
  const overlay = reel.overlay.map((clip) => movingFigure(clip, clock));
  return svgDocument(reel, title, XLINK, [`<defs>${definitions.markup.join('\n')}</defs>`, ...views, ...overlay]);
}

function movingFigure(clip: Clip<Figure>, clock: Clock): string {
  const { keys: places, eases } = channelOf(clip.keys, 1, undefined, SHIFT_TOLERANCE);
  const last = places[places.length - 1][1];
  const figure = placedBy(clip.content, last);
  const shifts = places.map(([time, [x, y]]): Key => [time, [x - last[0], y - last[1]]]);
  const isRigid = places.every(([, values], key) =>
    values.every((value, i) => Math.abs(value - last[i] - shifts[key][1][i % 2]) < SHIFT_TOLERANCE),
  );
  const pathAt = (values: readonly number[]): string => {
    const placed = placedBy(figure, values);
    return placed.type === 'text' ? '' : figurePath(placed);
  };
  const motion = isRigid
    ? clock.shifting({ keys: shifts, eases })
    : { attributes: '', children: clock.blend('animate attributeName="d"', { keys: places, eases }, pathAt) };
  const { attributes, children } = join(clock.showing(clip), clock.fading(clip), motion);
  return figureMarkup(figure, attributes, children);
}

const join = (...changes: readonly Change[]): Change => ({
  attributes: changes.map(({ attributes }) => attributes).join(''),
  children: changes.map(({ children }) => children).join(''),
});

const lastOf = ({ keys }: Channel): readonly number[] => keys[keys.length - 1][1];

const EVEN_SPLINE = '0 0 1 1';

function splineOf([first, second]: Vec2): string {
  const spline = `.333 ${short(first, 3)} .667 ${short(second, 3)}`;
  return spline === '.333 .333 .667 .667' ? EVEN_SPLINE : spline;
}

/** Writes animations that all last for one loop, and so keep in step for ever. */
class Clock {
  private readonly timing: string;
  private readonly digits: number;

  constructor(private readonly seconds: number) {
    this.timing = `dur="${short(seconds, 4)}" repeatCount="indefinite"`;
    this.digits = Math.ceil(Math.log10(seconds)) + 4;
  }

  showing({ start, end }: Clip<unknown>): Change {
    const [appears, leaves] = [start > 0, end < this.seconds];
    if (!appears && !leaves) return { attributes: '', children: '' };
    const values = [...(appears ? ['none'] : []), 'inline', ...(leaves ? ['none'] : [])].join(';');
    const times = [0, ...(appears ? [start] : []), ...(leaves ? [end] : [])].map((time) => this.share(time));
    return {
      attributes: leaves ? ' display="none"' : '',
      children: `<animate attributeName="display" values="${values}" keyTimes="${times.join(';')}" calcMode="discrete" ${this.timing}/>`,
    };
  }

  fading({ keys }: Clip<unknown>): Change {
    const channel = channelOf(keys, 0, 1, OPACITY_TOLERANCE);
    const children = this.blend('animate attributeName="opacity"', channel, ([opacity]) => short(opacity, 2));
    return { attributes: opacityOf(lastOf(channel)[0]), children };
  }

  shifting(channel: Channel): Change {
    const [x, y] = lastOf(channel);
    const element = 'animateTransform attributeName="transform" type="translate"';
    return {
      attributes: shiftOf([x, y]),
      children: this.blend(element, channel, (shift) => shift.map((part) => short(part)).join(' ')),
    };
  }

  blend(element: string, { keys, eases }: Channel, write: (values: readonly number[]) => string): string {
    if (keys.length < 2) return '';
    const [first, last] = [keys[0], keys[keys.length - 1]];
    const before: Key[] = first[0] > 0 ? [[0, first[1]]] : [];
    const after: Key[] = last[0] < this.seconds ? [[this.seconds, last[1]]] : [];
    const whole = [...before, ...keys, ...after];
    const values = whole.map(([, own]) => write(own)).join(';');
    const times = whole.map(([time]) => (time < this.seconds ? this.share(time) : '1')).join(';');
    const splines = [...before.map(() => EVEN_SPLINE), ...eases.map(splineOf), ...after.map(() => EVEN_SPLINE)];
    const pace = splines.every((spline) => spline === EVEN_SPLINE)
      ? ''
      : ` calcMode="spline" keySplines="${splines.join(';')}"`;
    return `<${element} values="${values}" keyTimes="${times}"${pace} ${this.timing}/>`;
  }

  /** Rounding down keeps a frame's own time inside that frame. */
  private share(time: number): string {
    const steps = Math.max(0, Math.floor((time / this.seconds) * 10 ** this.digits - 0.5));
    return steps === 0 ? '0' : `.${String(steps).padStart(this.digits, '0').replace(/0+$/, '')}`;
  }
}
