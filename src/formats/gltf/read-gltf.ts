import type { Document, Mesh as GltfMesh, Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { Matrix4 } from 'three';
import { listNames } from '../../core/names.js';
import { fileName } from '../../core/paths.js';
import { poseMatrix } from '../../core/pose.js';
import type { Mat4, Quat, UpAxis, Vec3 } from '../../core/vectors.js';
import { limitsFor } from '../limits.js';
import type { Body, TreeNode, TreeReader } from '../tree/tree.js';
import { damaged } from '../wrong-content.js';
import { loadDocument } from './load-document.js';
import { isSurface, meshBodies } from './mesh-bodies.js';
import { collectCurves, nodeMotion } from './node-motion.js';

/** What exporters call a node or a mesh that has no name. */
const NO_NAME = /^((node|mesh|geometry|object|NAUO)?[\s_.-]*\d*|=>.*)$/is;

export const readGltf: TreeReader = async (file, context) => {
  const { path } = file;
  const document = await loadDocument(file, context);
  const root = document.getRoot();
  const check = limitsFor(path, context.host);
  const { curves, overruled } = collectCurves(root.listAnimations(), path);
  const bodies = new Map<GltfMesh, Body[]>();

  function convert(node: Node, depth: number): TreeNode {
    check('NESTING', depth);
    const mesh = node.getMesh();
    if (mesh && !bodies.has(mesh)) bodies.set(mesh, meshBodies(mesh, path));
    const shapes = (mesh && bodies.get(mesh)) ?? [];
    const name = [node.getName(), mesh?.getName()].map((one) => String(one ?? '')).find((one) => !NO_NAME.test(one));
    const ownCurves = curves.get(node);
    const motion = ownCurves && nodeMotion(node, ownCurves);
    const pose = { position: node.getTranslation(), rotation: node.getRotation() };
    const matrix = poseMatrix(pose, motion?.bakedScale ?? node.getScale());
    if (!matrix.every(Number.isFinite)) throw damaged(path, 'its placement is not made of numbers', `node "${name}"`);
    // A scale of zero is how glTF hides a node.
    if (volumeOf(matrix) === 0) return { name: '', shapes: [], children: [] };
    const own = { name: name ?? String(node.getName()), label: String(node.getName()), matrix, motion };
    const children = node.listChildren().map((child) => convert(child, depth + 1));
    const copies = instanceMatrices(node, (count) => check('PARTS', count));
    if (!copies) return { ...own, shapes, children };
    const instances = copies.map((copy) => ({ name: '', matrix: copy, shapes, children: [] }));
    return { ...own, shapes: [], children: [...instances, ...children] };
  }

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const up = tops.length === 1 ? wrappedUp(tops[0]) : undefined;
  const roots = (up ? tops[0].listChildren() : tops).map((node) => convert(node, 0));
  for (const loss of lossesOf(document, overruled)) context.warn(`${fileName(path)}: ${loss}.`);
  return { roots, metresPerUnit: 1, up: up ?? 'y' };
};

/** Our own exports stand a model upright with one extra node, which records the model's real up axis. */
function wrappedUp(node: Node): UpAxis | undefined {
  const stated = (node.getExtras()?.animengine as { up?: unknown } | undefined)?.up;
  return typeof stated === 'string' && /^-?[xyz]$/.test(stated) ? (stated as UpAxis) : undefined;
}

const volumeOf = (matrix: Mat4): number => Math.abs(new Matrix4().fromArray(matrix).determinant());

function instanceMatrices(node: Node, checkCount: (count: number) => void): Mat4[] | undefined {
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!batch) return undefined;
  const length = Math.min(...batch.listAttributes().map((accessor) => accessor.getCount()));
  checkCount(length);
  return Array.from({ length }, (_, i) => {
    const value = (name: string, usual: number[]): readonly number[] =>
      batch.getAttribute(name)?.getElement(i, usual) ?? usual;
    const pose = {
      position: value('TRANSLATION', [0, 0, 0]) as Vec3,
      rotation: value('ROTATION', [0, 0, 0, 1]) as Quat,
    };
    return poseMatrix(pose, value('SCALE', [1, 1, 1]) as Vec3);
  });
}

function lossesOf(document: Document, overruled: readonly string[]): string[] {
  const root = document.getRoot();
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  return [
    !primitives.every(isSurface) && 'points and lines are left out',
    primitives.some((primitive) => primitive.listTargets().length > 0) && 'morph targets are not played',
    root.listSkins().length > 0 && 'skinned meshes are shown unbent, as only whole nodes move',
    overruled.length > 0 &&
      `these animations move the same nodes as an earlier one, and are not played: ${listNames(overruled)}`,
  ].filter((loss) => loss !== false);
}
