import { Matrix4 } from 'three';
import type { Animation, Track } from '../core/animation.js';
import type { Mesh } from '../core/mesh.js';
import type { Part, Shape } from '../core/model.js';
import { type PlacedMesh, placeMesh } from '../core/placed-meshes.js';
import { IDENTITY_POSE, invertMatrix, multiplyMatrices, poseMatrix } from '../core/pose.js';
import { type ShapeState, sample } from '../core/sample.js';
import { cross, type Mat4, normalize, pointAt } from '../core/vectors.js';
import { type Form, makeForm } from './form.js';

/** Shapes of one part that move as one. */
export interface Body {
  readonly part: Part;
  readonly form: Form;
  /** The tracks that move, resize, show or hide it. */
  readonly tracks: readonly Track[];
  /** Its size changes, so `matrix` is not rigid and its distance field does not hold. */
  readonly deforms: boolean;
  /** Places the form in the world as the model has it, with no track applied. */
  readonly modelMatrix: Mat4;
  stateAt(time: number): { readonly matrix: Mat4; readonly visible: boolean };
}

const COSMETIC: readonly string[] = ['color', 'highlight', 'specular'];
const SHARED_FORM_DIGITS = 9;

/** Everything solid in an animation, except its backdrop. */
export function findBodies(animation: Animation): Body[] {
  const tracksOf = new Map(animation.model.parts.map((part) => [part.id, [] as Track[]]));
  for (const track of animation.tracks) if (!COSMETIC.includes(track.channel)) tracksOf.get(track.part)?.push(track);
  const lineages = new Map<string | undefined, Part[]>();
  const formOf = sharedForms();

  return animation.model.parts.flatMap((part) => {
    const lineage = [...(lineages.get(part.parent) ?? []), part];
    lineages.set(part.id, lineage);
    if (lineage.some((one) => one.backdrop)) return [];
    const own = tracksOf.get(part.id) ?? [];
    const common = lineage.flatMap(({ id }) => tracksOf.get(id)?.filter((track) => track.shape === undefined) ?? []);
    const solids = part.shapes.filter((shape) => shape.type === 'mesh' || shape.type === 'template');
    const tracked = solids.filter((shape) => own.some((track) => track.shape === shape.id));
    const fixed = solids.filter((shape) => !tracked.includes(shape) && !shape.hidden && shape.opacity !== 0);
    return [fixed, ...tracked.map((shape) => [shape])].flatMap((shapes) => {
      if (shapes.length === 0) return [];
      const tracks = [...common, ...own.filter((track) => track.shape === shapes[0].id)];
      return makeBody(animation, lineage, shapes, tracks, formOf) ?? [];
    });
  });
}

type FormMaker = (meshes: readonly PlacedMesh[]) => Form | undefined;

function makeBody(
  animation: Animation,
  lineage: readonly Part[],
  shapes: readonly Shape[],
  tracks: readonly Track[],
  formOf: FormMaker,
): Body | undefined {
  // Sampling an animation of just this part and its ancestors costs the same however large the model is.
  const parts = lineage.map((part, i) => ({ ...part, shapes: i === lineage.length - 1 ? shapes : [] }));
  const alone = { ...animation, model: { ...animation.model, parts }, tracks };
  const statesAt = (time: number, of: Animation = alone): readonly ShapeState[] =>
    sample(of, time).parts[parts.length - 1].shapes;
  const sized = ({ matrix, size }: ShapeState): Mat4 => multiplyMatrices(matrix, poseMatrix(IDENTITY_POSE, size));

  const resizes = tracks.filter(({ channel }) => channel === 'size' || channel === 'scale');
  const volumeAt = (time: number): number => Math.abs(new Matrix4().fromArray(sized(statesAt(time)[0])).determinant());
  const largest = [animation.start, ...resizes.flatMap(({ keys }) => [...keys.times])]
    .map((time) => ({ time, volume: volumeAt(time) }))
    .reduce((most, one) => (one.volume > most.volume ? one : most));
  const states = statesAt(largest.time);
  const deforms = resizes.length > 0;
  if (deforms && !(largest.volume > 0)) return undefined;

  const placementOf = deforms ? sized : (state: ShapeState): Mat4 => state.matrix;
  const frame = rigidPart(states[0].matrix);
  const toForm = invertMatrix(frame);
  const form = formOf(
    states
      .flatMap((state) => placeMesh(state) ?? [])
      .map((one) => ({ ...one, matrix: multiplyMatrices(toForm, one.matrix) })),
  );
  if (!form) return undefined;
  const fromForm = multiplyMatrices(invertMatrix(placementOf(states[0])), frame);
  return {
    part: lineage[lineage.length - 1],
    form,
    tracks,
    deforms,
    modelMatrix: multiplyMatrices(placementOf(statesAt(0, { ...alone, tracks: [] })[0]), fromForm),
    stateAt(time) {
      const [state] = statesAt(time);
      return { matrix: multiplyMatrices(placementOf(state), fromForm), visible: state.visible && state.opacity > 0 };
    },
  };
}

function rigidPart(matrix: Mat4): Mat4 {
  const x = normalize(pointAt(matrix, 0));
  const z = normalize(cross(x, [matrix[4], matrix[5], matrix[6]]));
  return [...x, 0, ...cross(z, x), 0, ...z, 0, ...matrix.slice(12)];
}

function sharedForms(): FormMaker {
  const numbers = new Map<Mesh, number>();
  const forms = new Map<string, Form | undefined>();
  return (meshes) => {
    const key = meshes
      .map(({ mesh, matrix }) => {
        if (!numbers.has(mesh)) numbers.set(mesh, numbers.size);
        return [numbers.get(mesh), ...matrix.map((value) => Math.round(value * 10 ** SHARED_FORM_DIGITS))];
      })
      .join();
    if (!forms.has(key)) forms.set(key, makeForm(meshes));
    return forms.get(key);
  };
}
