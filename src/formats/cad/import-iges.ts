import type { Host } from '../../core/host.js';
import { fileName } from '../../core/paths.js';
import { damaged } from '../wrong-content.js';
import { BodyMesher } from './bodies.js';
import type { CadImport, CadInput } from './cad-import.js';
import type { Occt, TopoDS_Shape } from './occt.js';
import { explore, makeCompound, sizeOf } from './topology.js';

/** Of the model's size: faces whose edges lie this close are sewn together. */
const SEAM_WIDTH = 5e-5;

export function importIges(oc: Occt, { path, bytes }: CadInput, progress: Host['progress']): CadImport {
  oc.FS.writeFile('/main', bytes);
  const reader = new oc.IGESControl_Reader_1();
  if (reader.ReadFile('/main') !== oc.IFSelect_ReturnStatus.IFSelect_RetDone)
    throw damaged(path, 'this is not valid IGES');
  progress(`Building the solids of ${fileName(path)}`);
  reader.SetReadVisible(true);
  reader.TransferRoots(new oc.Message_ProgressRange_1());
  if (reader.NbShapes() === 0) return { roots: [], faults: [] };
  const shape = sewn(oc, reader.OneShape());
  const mesher = new BodyMesher(oc, [shape], (fraction) => progress(`Meshing ${fileName(path)}`, fraction));
  const shapes = mesher.bodiesOf(shape, () => undefined);
  return { roots: [{ name: '', shapes, children: [] }], faults: mesher.faults() };
}

/** Most IGES files hold loose faces. Sewing finds the bodies that they bound, and turns their faces outward. */
function sewn(oc: Occt, shape: TopoDS_Shape): TopoDS_Shape {
  const { TopAbs_SOLID, TopAbs_SHELL, TopAbs_FACE } = oc.TopAbs_ShapeEnum;
  const sewing = new oc.BRepBuilderAPI_Sewing(SEAM_WIDTH * sizeOf(oc, shape), true, true, true, false);
  explore(oc, shape, TopAbs_FACE, (face) => sewing.Add(face), TopAbs_SOLID);
  sewing.Perform(new oc.Message_ProgressRange_1());
  const loose = sewing.SewedShape();
  return makeCompound(oc, (add) => {
    explore(oc, shape, TopAbs_SOLID, add);
    explore(oc, loose, TopAbs_SHELL, (shell) =>
      add(new oc.ShapeFix_Solid_1().SolidFromShell(oc.TopoDS.Shell_1(shell))),
    );
    explore(oc, loose, TopAbs_FACE, add, TopAbs_SHELL);
  });
}
