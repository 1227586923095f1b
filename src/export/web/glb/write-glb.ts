import { Document, type Node, WebIO } from '@gltf-transform/core';
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Animation } from '../../../core/animation.js';
import { InputError } from '../../../core/errors.js';
import type { Model } from '../../../core/model.js';
import { listNames } from '../../../core/names.js';
import { counted, roughly } from '../../../core/numbers.js';
import { toQuat } from '../../../core/pose.js';
import { type PartState, type ShapeState, sample } from '../../../core/sample.js';
import type { Color } from '../../../core/vectors.js';
import { usesSourceColors } from '../../../look/options.js';
import { frontAxes } from '../../../look/view-directions.js';
import { fileSize } from '../../file-size.js';
import type { Job } from '../../output.js';
import { keyBudget } from '../key-budget.js';
import { Clip } from './clip.js';
import { type Finish, MeshStore } from './mesh-store.js';
import { limbsOf, partMotion } from './motions.js';
import { addShapes, type Builder } from './shape-nodes.js';

/** Writes each part as one node, named by its id, and the motion as one animation. */
export async function writeGlb({ path, runs, playback, options, context, film }: Job): Promise<string> {
  if (runs.length > 1) {
    throw new InputError('a .glb file holds only one run', { file: path, advice: 'Write each run to its own file.' });
  }
  const { animation } = runs[0];
  const document = new Document();
  document.getRoot().getAsset().generator = 'animengine';
  const dropped = new Map<string, Set<string>>();
  const builder: Builder = {
    document,
    meshes: new MeshStore(document),
    clip: new Clip(document, playback),
    budget: keyBudget(animation),
    stillTime: playback.stillTime,
    drop: (what, part) => dropped.set(what, (dropped.get(what) ?? new Set()).add(part)),
  };

  const { budget, clip } = builder;
  const [paints] = film('still').paints;
  const sourceColors = usesSourceColors(animation, options);
  const { parts } = sample(animation, playback.stillTime);
  const scene = document.createScene(animation.model.name);
  const upright = uprightNode(document, animation.model);
  if (upright) scene.addChild(upright);
  const nodes = new Map<string | undefined, Node>();
  for (const [i, limb] of limbsOf(animation).entries()) {
    const { id, name, parent } = limb.part;
    const node = document.createNode(id).setExtras(name === id ? {} : { name });
    nodes.set(id, node);
    (nodes.get(parent) ?? upright ?? scene).addChild(node);
    clip.move(node, partMotion(limb), budget.perTrack, budget.reach(id));
    addShapes(node, limb, (shape) => finishOf(parts[i], shape, paints[i].color, sourceColors), builder);
  }
  document.getRoot().setDefaultScene(scene);

  noteFixedChannels(animation, builder);
  for (const [what, ids] of dropped) context.warn(`${path} leaves out ${what}, in ${listNames([...ids])}`);
  const bytes = await new WebIO().writeBinary(document);
  await context.host.write(path, bytes);
  const motion = clip.keyCount > 0 && `${clip.keyCount} keys within ${roughly(budget.total * 1e3, 2)} mm`;
  return [fileSize(bytes.length), counted(parts.length, 'part'), motion].filter(Boolean).join(', ');
}

/** glTF is y-up. This node turns any other model upright, and tells our reader to undo that. */
function uprightNode(document: Document, model: Model): Node | undefined {
  if (model.up === 'y') return undefined;
  const { right, up, back } = frontAxes(model.up);
  const basis = new Matrix4().makeBasis(new Vector3(...right), new Vector3(...up), new Vector3(...back));
  return document
    .createNode(`${model.up} up`)
    .setRotation([...toQuat(new Quaternion().setFromRotationMatrix(basis.transpose()))])
    .setExtras({ animengine: { up: model.up } });
}

function finishOf(part: PartState, shape: ShapeState, paint: Color, sourceColors: boolean): Finish {
  const chosen = part.color;
  return {
    color: chosen ?? (sourceColors ? shape.color : undefined) ?? paint,
    vertexColors: sourceColors && !chosen && shape.shape.type === 'mesh' && shape.shape.mesh.colors !== undefined,
    // What has faded out by now is scaled to zero, and must be seen at other times.
    opacity: part.opacity * shape.opacity || 1,
    specular: shape.specular,
  };
}

function noteFixedChannels({ tracks }: Animation, { drop }: Builder): void {
  for (const { channel, part } of tracks) {
    if (channel === 'color') drop('changes of colour', part);
    if (channel.startsWith('parameter.')) drop('changes of form other than stretching', part);
  }
}
