import type { Task } from '../../core/host.js';
import { fileName } from '../../core/paths.js';
import type { TreeNode } from '../tree/tree.js';
import { damaged } from '../wrong-content.js';
import { BodyMesher } from './bodies.js';
import { componentShapes, documentTree } from './document-tree.js';
import { startOcct } from './occt.js';
import { countFaces, sizeOf } from './topology.js';

export interface CadInput {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** In millimetres, whatever the file's unit. */
export interface CadImport {
  readonly roots: readonly TreeNode[];
  readonly failedFaces: number;
}

export const importStep: Task<CadInput, CadImport> = async ({ path, bytes }, { host }) => {
  const name = fileName(path);
  host.progress(`Reading ${name}`);
  const oc = await startOcct(() => undefined);
  oc.FS.writeFile('/in', bytes);
  const reader = new oc.STEPCAFControl_Reader_1();
  reader.SetGDTMode(false);
  reader.SetViewMode(false);
  if (reader.ReadFile('/in') !== oc.IFSelect_ReturnStatus.IFSelect_RetDone) throw damaged(path, 'not valid STEP');
  host.progress(`Building the solids of ${name}`);
  const document = new oc.TDocStd_Document(new oc.TCollection_ExtendedString_1());
  reader.Transfer_1(new oc.Handle_TDocStd_Document_2(document), new oc.Message_ProgressRange_1());
  const shapes = componentShapes(oc, document);
  const total = shapes.reduce((sum, shape) => sum + countFaces(oc, shape), 0);
  const modelSize = shapes.reduce((largest, shape) => Math.max(largest, sizeOf(oc, shape)), 0);
  let done = 0;
  const mesher = new BodyMesher(oc, modelSize, (faces) => {
    done += faces;
    host.progress(`Meshing ${name}`, done / total);
  });
  return { roots: documentTree(oc, document, mesher), failedFaces: mesher.failedFaces };
};
