import type { Manual, ManualPart, ManualStep, Slide } from '../../core/manual.js';
import { uniqueNamer } from '../../core/names.js';
import { stemOf } from '../../core/paths.js';
import type { Context } from '../../core/source.js';
import { sha256 } from '../../core/stamp.js';
import { clamp } from '../../core/vectors.js';
import { Rasteriser } from '../../render/raster/rasteriser.js';
import { encodePng } from '../png.js';
import { aspectOf, type Illustrations } from './illustrations.js';
import { readPhoto } from './photo.js';

export interface Image {
  /** It comes from what the picture shows, and not from its place, so adding a step does not change it. */
  readonly fileName: string;
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

export interface StepImages {
  readonly picture?: Image;
  readonly overview?: Image;
  readonly photo?: Image;
}

export interface Images {
  readonly cover: Image;
  readonly exploded?: Image;
  readonly parts: ReadonlyMap<ManualPart, Image>;
  readonly steps: ReadonlyMap<ManualStep, StepImages>;
  readonly all: readonly Image[];
}

/** Widths are in pixels. The digits of a step's balloons are 9 pixels high on a phone of 390. */
const SIZES = {
  cover: { width: 1300, heights: [0.45, 0.7], fontSize: 30 },
  exploded: { width: 1800, heights: [0.5, 1.4], fontSize: 64 },
  step: { width: 860, heights: [0.55, 0.95], fontSize: 33 },
  overview: { width: 260, heights: [0.75, 0.75], fontSize: 18 },
  part: { width: 200, heights: [0.75, 0.75], fontSize: 14 },
} as const;
/** More balloons than this are drawn smaller. */
const ROOMY_BALLOONS = 16;
const MAX_SLUG_LENGTH = 60;
const WEBP_QUALITY = 85;

/** A file name's stem that needs no escaping in any system or link. The count is left out, as it may change. */
function slug(text: string): string {
  const withoutCount = text.replace(/ \(\d+ \p{L}+\)/gu, '');
  const words = withoutCount.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['unnamed'];
  return words.join('-').slice(0, MAX_SLUG_LENGTH);
}

/** At this quality WebP takes a quarter of the bytes of PNG, and lines stay sharp. */
async function encodeWebp(rgba: Uint8Array, width: number, height: number): Promise<Uint8Array> {
  const { rgbaCanvas } = await import('../rgba-canvas.js');
  return rgbaCanvas(rgba, width, height).toBuffer('image/webp', WEBP_QUALITY);
}

const ENCODERS = { png: encodePng, webp: encodeWebp };

export async function drawImages(
  manual: Manual,
  illustrations: Illustrations,
  format: keyof typeof ENCODERS,
  context: Context,
): Promise<Images> {
  const rasteriser = await Rasteriser.create(context.host);
  const unique = uniqueNamer();
  const all: Image[] = [];
  const draw = async (name: string, slide: Slide, kind: keyof typeof SIZES): Promise<Image> => {
    const {
      width,
      heights: [least, most],
    } = SIZES[kind];
    const crowding = Math.sqrt((slide.balloons?.length ?? 0) / ROOMY_BALLOONS);
    const fontSize = Math.round(SIZES[kind].fontSize / clamp(crowding, 1, 2));
    const height = Math.round(width * clamp(1 / aspectOf(slide), least, most));
    const rgba = await rasteriser.draw(illustrations(slide, { width, height, fontSize }));
    const bytes = await ENCODERS[format](rgba, width, height);
    all.push({ fileName: `${unique(name)}.${format}`, mediaType: `image/${format}`, bytes });
    return all[all.length - 1];
  };
  const cover = await draw('cover', manual.cover, 'cover');
  const exploded = manual.exploded && (await draw('exploded', manual.exploded, 'exploded'));
  const parts = new Map<ManualPart, Image>();
  for (const { part } of manual.groups.flatMap(({ items }) => items))
    if (part.slide) parts.set(part, await draw(`part-${slug(part.name)}`, part.slide, 'part'));
  const steps = new Map<ManualStep, StepImages>();
  for (const [i, step] of manual.steps.entries()) {
    context.host.progress('Drawing the steps', i / manual.steps.length);
    const name = slug(step.title);
    const picture = step.slide && (await draw(`step-${name}`, step.slide, 'step'));
    const overview = step.overview && (await draw(`overview-${name}`, step.overview, 'overview'));
    const photo = step.photo === undefined ? undefined : await photoImage(step.photo, unique(`photo-${name}`), context);
    if (photo) all.push(photo);
    steps.set(step, { picture, overview, photo });
  }
  return { cover, exploded, parts, steps, all };
}

/** A photo has no chunk that marks it as ours, so its name ends in a checksum, which tells whether the user has replaced it. */
async function photoImage(path: string, name: string, { host }: Context): Promise<Image> {
  const { extension, mediaType, bytes } = await readPhoto(path, host);
  return { fileName: `${name}-${await checksumOf(bytes)}${extension}`, mediaType, bytes };
}

export const isNamedByContent = async (fileName: string, bytes: Uint8Array): Promise<boolean> =>
  stemOf(fileName).endsWith(`-${await checksumOf(bytes)}`);

const checksumOf = async (bytes: Uint8Array): Promise<string> => (await sha256(bytes)).slice(0, 8);
