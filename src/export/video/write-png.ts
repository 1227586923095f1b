import { pictureAt } from '../../look/film.js';
import { Rasteriser } from '../../render/raster/rasteriser.js';
import type { Job } from '../output.js';
import { encodePng } from './png.js';

export async function writePng(job: Job): Promise<string> {
  const { host } = job.context;
  const picture = pictureAt(job.film('still'), job.playback.stillTime);
  const pixels = await (await Rasteriser.create(host)).draw(picture);
  await host.write(job.path, await encodePng(pixels, picture.width, picture.height));
  return `${picture.width}×${picture.height}`;
}
