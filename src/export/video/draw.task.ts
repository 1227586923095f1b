import type { TaskContext } from '../../core/host.js';
import { type Film, pictureAt } from '../../look/film.js';
import { Rasteriser, type RasterOptions } from '../../render/raster/rasteriser.js';
import { encodePng } from './png.js';

export interface DrawingSetup {
  readonly film: Film;
  readonly options: RasterOptions;
  /** Give each frame as a PNG file, in place of its pixels. */
  readonly asPng: boolean;
}

let drawing: (DrawingSetup & { readonly rasteriser: Rasteriser }) | undefined;

export async function start(setup: DrawingSetup, { host }: TaskContext): Promise<void> {
  drawing = { ...setup, rasteriser: await Rasteriser.create(host, setup.options) };
}

/** `spare` is an earlier result, handed back to be filled again: fresh memory costs more than most frames do. */
export async function draw(
  { time, spare }: { time: number; spare?: Uint8Array<ArrayBuffer> },
  { move }: TaskContext,
): Promise<Uint8Array<ArrayBuffer>> {
  if (!drawing) throw new Error('the drawing worker has not been started');
  const picture = pictureAt(drawing.film, time);
  const pixels = await drawing.rasteriser.draw(picture);
  const bytes = drawing.asPng ? await encodePng(pixels, picture.width, picture.height) : pixels;
  const result = spare?.length === bytes.length ? spare : new Uint8Array(bytes.length);
  result.set(bytes);
  move(result.buffer);
  return result;
}
