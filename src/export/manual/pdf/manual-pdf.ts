import { sortBy, sumBy } from '../../../core/collections.js';
import type { Manual, ManualStep, Slide } from '../../../core/manual.js';
import type { Context } from '../../../core/source.js';
import { clamp } from '../../../core/vectors.js';
import { textLine } from '../../../look/annotation/text.js';
import type { Picture } from '../../../look/picture.js';
import { Rasteriser } from '../../../render/raster/rasteriser.js';
import { encodePdf } from '../../vector/pdf.js';
import { aspectOf, type Illustrations } from '../illustrations.js';
import { readPhoto } from '../photo.js';
import { MARGIN, MUTED, PageFlow, type Paper } from './page-flow.js';
import { writePartsList, writeTrueSizes } from './parts-pages.js';
import { writeSteps } from './step-pages.js';

/** An exploded view with more balloons than this may take a page of its own, on its side if it is wider than this. */
const [MANY_BALLOONS, LANDSCAPE] = [14, 1.5];
const [MIN_PICTURE_HEIGHT, COVER_GAP] = [250, 10];
/** The finished assembly takes this much of a page that it shares. */
const COVER_SHARE = 0.4;
/** Removing hidden lines costs as much for each solid as for this many triangles. */
const TRIANGLES_PER_SOLID = 75;
const MAX_VECTOR_TRIANGLES = 60_000;

export async function manualPdf(
  manual: Manual,
  illustrations: Illustrations,
  paper: Paper,
  { host }: Context,
): Promise<Uint8Array> {
  const flow = new PageFlow(paper, illustrations);
  const { labels, exploded, tools } = manual;
  flow.startPage();
  flow.write(manual.title, { size: 24, bold: true });
  flow.write(manual.subtitle, { size: 11 }, MUTED);
  for (const caution of manual.cautions) flow.write(caution, { size: 9.5 });
  flow.take(COVER_GAP);
  const needsPage = (slide: Slide): boolean =>
    (slide.balloons?.length ?? 0) > MANY_BALLOONS &&
    (aspectOf(slide) > LANDSCAPE || flow.width / aspectOf(slide) > (1 - COVER_SHARE) * flow.room);
  const isLarge = exploded !== undefined && needsPage(exploded);
  flow.draw(manual.cover, flow.take(Math.max(MIN_PICTURE_HEIGHT, (isLarge ? 1 : COVER_SHARE) * flow.room)), 10);
  if (exploded) writeExplodedView(flow, labels.explodedView, exploded, isLarge);
  writePartsList(flow, manual);
  if (tools.length > 0) flow.heading(labels.tools, 11, 14);
  for (const tool of tools) flow.write(`• ${tool}`, { size: 9.5 });
  writeTrueSizes(flow, manual);
  const photos = new Map<ManualStep, Uint8Array>();
  for (const step of manual.steps)
    if (step.photo !== undefined) photos.set(step, (await readPhoto(step.photo, host)).bytes);
  writeSteps(flow, labels.steps, manual.steps, photos);
  for (const [i, { figures, size }] of [...flow.pages.entries()].slice(1)) {
    const style = { align: 'center', color: MUTED } as const;
    figures.push(textLine(`${i + 1} / ${flow.pages.length}`, [size[0] / 2, size[1] - MARGIN], { size: 9 }, style));
  }
  const heavy = heavyPictures(flow.pages.flatMap(({ pictures }) => pictures.map(({ picture }) => picture)));
  const rasteriser = heavy.size > 0 ? await Rasteriser.create(host) : undefined;
  return encodePdf(flow.pages, manual.title, host, async (picture) =>
    heavy.has(picture) ? rasteriser?.draw({ ...picture, overlay: [] }) : undefined,
  );
}

/** The pictures to store as pixels. The lightest stay vectors, for as long as they take about a second in all. */
function heavyPictures(pictures: readonly Picture[]): Set<Picture> {
  const workOf = ({ views }: Picture): number =>
    sumBy(
      views.flatMap(({ solids }) => solids),
      ({ mesh }) => TRIANGLES_PER_SOLID + mesh.indices.length / 3,
    );
  let work = 0;
  return new Set(
    sortBy(pictures, workOf).filter((picture) => {
      work += workOf(picture);
      return work > MAX_VECTOR_TRIANGLES;
    }),
  );
}

function writeExplodedView(flow: PageFlow, heading: string, slide: Slide, isLarge: boolean): void {
  if (isLarge) flow.startPage(aspectOf(slide) > LANDSCAPE ? [flow.size[1], flow.size[0]] : flow.size);
  flow.heading(heading, 16, MIN_PICTURE_HEIGHT);
  flow.draw(slide, flow.take(flow.room), clamp(60 / Math.sqrt(slide.balloons?.length ?? 1), 7, 9.5));
}
