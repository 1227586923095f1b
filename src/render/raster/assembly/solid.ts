import { fetchBody, pointsOf, projectPoints } from './body';
import { drawCap } from './cap';
import { drawCluster } from './cluster';
import { all } from './lanes';
import { isOccluded } from './occlusion';
import { clusterOf, empty, include, placementOf, surveyOf } from './project';
import { type Extent, type Placement, SECTIONED, type Solid, type Survey } from './structs';
import { reachesEye, surveyCluster } from './survey';
import { touchesWindow } from './tile';

/** For a solid that has too many copies to keep surveys. */
const passing = changetype<Survey>(memory.data(offsetof<Survey>(), 16));

/** Fills an opaque solid's faces and lists its edges. */
export function drawSolid(solid: Solid): void {
  for (let i: u32 = 0; i < solid.placementCount; i++) {
    const placement = placementOf(solid, i);
    if (touchesWindow(placement.box)) drawPlacement(solid, placement);
  }
}

export function drawPlacement(solid: Solid, placement: Placement): void {
  const mayHide = solid.hiddenAlpha === 0;
  if (mayHide && isOccluded(placement.box, placement.nearest)) return;
  if (solid.flags & SECTIONED) drawCap(solid, placement);
  const isCut = mayBeCut(solid, placement);
  for (let i = isCut ? solid.flats : 0, end = isCut ? solid.clusters : solid.spares; i < end; i++) {
    const survey = solid.surveys ? surveyOf(solid, i) : passing;
    if (solid.surveys && !touchesWindow(survey.box)) continue;
    const cluster = clusterOf(solid, i);
    const isNew = !(solid.surveys && survey.isDone);
    if (isNew) surveyCluster(survey, solid, placement, cluster);
    if (!touchesWindow(survey.box) || (mayHide && isOccluded(survey.box, survey.nearest))) continue;
    if (!isNew) {
      fetchBody(solid, cluster, pointsOf(solid, cluster));
      projectPoints(solid, placement, cluster);
    }
    drawCluster(solid, placement, cluster, survey);
  }
}

/** Shrinks the solid's extent to what shows of it, where that can be told, and gives the extent. */
export function tightenSolid(solid: Solid): Extent {
  const whole = changetype<Extent>(changetype<usize>(solid) + offsetof<Solid>('box'));
  const placement = placementOf(solid, 0);
  if (!solid.surveys || mayBeCut(solid, placement)) return whole;
  empty(whole);
  for (let i: u32 = 0; i < solid.spares; i++) {
    surveyCluster(surveyOf(solid, i), solid, placement, clusterOf(solid, i));
    include(whole, surveyOf(solid, i));
  }
  placement.box = whole.box;
  placement.nearest = whole.nearest;
  return whole;
}

/** @inline */
function mayBeCut(solid: Solid, placement: Placement): bool {
  return (solid.flags & SECTIONED) !== 0 || reachesEye(solid, placement, all(0), solid.halfSize);
}
