import { type Animation, makeAnimation } from '../../core/animation.js';
import type { Annotation } from '../../core/annotations.js';
import { type Keys, makeKeys } from '../../core/keys.js';
import type { Model } from '../../core/model.js';
import { translation } from '../../core/pose.js';
import { ORIGIN } from '../../core/vectors.js';
import type { BodyMap, RestingBody } from '../actors.js';
import { emptyKeys, tracksOf } from '../body-keys.js';
import type { StepFraming } from '../camera/framings.js';
import { turnedAxes } from '../camera/turned-view.js';
import type { DisplacedBody } from '../steps/step-layout.js';

/** One illustration: the bodies in it, their places, and the camera. */
export interface Slide {
  readonly framing: StepFraming;
  readonly shown: readonly (DisplacedBody & { readonly opacity?: number; readonly highlight?: number })[];
  readonly annotations?: readonly Annotation[];
}

/** An animation that shows slide N at time N, so that all of them share one palette and one set-up. */
export function slideShow(model: Model, bodyMap: BodyMap, slides: readonly Slide[]): Animation {
  const places = slides.map(({ shown }) => new Map(shown.map((one) => [one.body, one])));
  const tracksFor = (body: RestingBody): Animation['tracks'] => {
    const states = places.map((place) => place.get(body) ?? { shift: ORIGIN, opacity: 0, highlight: 0 });
    return tracksOf({
      ...emptyKeys(body),
      displacements: states.map(({ shift }, time) => [time, translation(shift)]),
      visible: places.map((place, time) => [time, place.has(body) ? 1 : 0]),
      opacity: states.map(({ opacity = 1 }, time) => [time, opacity]),
      highlight: states.map(({ highlight = 0 }, time) => [time, highlight]),
    });
  };
  const framingKeys = (values: (framing: StepFraming) => readonly number[]): Keys => ({
    ...makeKeys(slides.map(({ framing }, time) => [time, values(framing)])),
    stepped: true,
  });
  const camera = {
    name: 'slides',
    target: framingKeys((framing) => framing.target),
    direction: framingKeys(({ angles, turn }) => turnedAxes(angles, model.up, turn).back),
    up: framingKeys(({ angles, turn }) => turnedAxes(angles, model.up, turn).up),
    extent: framingKeys((framing) => framing.extent),
  };
  return makeAnimation(model, {
    end: slides.length,
    tracks: [...bodyMap.values()].flatMap(tracksFor),
    cameras: [camera],
    annotations: slides.flatMap(({ annotations = [] }, start) =>
      annotations.map((mark) => ({ ...mark, start, end: start + 1 })),
    ),
  });
}
