import { IDENTITY_MATRIX, multiplyMatrices } from '../../core/pose.js';
import type { Body } from '../tree/tree.js';
import { joinFaces, type Paint, type PaintedFace } from './join-faces.js';
import { type Occt, type TopoDS_Shape, take, takeMatrix } from './occt.js';
import { faceMesh, tessellate } from './tessellate.js';
import { explore, makeCompound, membersOf } from './topology.js';

export type Painter = (shape: TopoDS_Shape) => Paint | undefined;

/** Turns the shapes of a document into bodies. A solid that is placed several times is meshed once. */
export class BodyMesher {
  /** How many faces could not be meshed. */
  failedFaces = 0;
  private readonly meshed: InstanceType<Occt['TopTools_IndexedMapOfShape']>;
  private readonly bodies: Body[] = [];

  constructor(
    private readonly oc: Occt,
    /** The size of the largest component. */
    private readonly modelSize: number,
    /** Told the number of faces of each body that is done. */
    private readonly onMeshed: (faces: number) => void,
  ) {
    this.meshed = new oc.TopTools_IndexedMapOfShape_1();
  }

  /** Each solid and each free shell is a body. Faces that belong to neither make one more. */
  bodiesOf(shape: TopoDS_Shape, paintOf: Painter, inherited?: Paint): Body[] {
    const { oc } = this;
    const kinds = oc.TopAbs_ShapeEnum;
    const paint = paintOf(shape) ?? inherited;
    if (shape.ShapeType() !== kinds.TopAbs_COMPOUND && shape.ShapeType() !== kinds.TopAbs_COMPSOLID) {
      return [this.bodyOf(shape, paintOf, paint)];
    }
    const members = membersOf(oc, shape);
    const faces = members.filter((member) => member.ShapeType() === kinds.TopAbs_FACE);
    const bodies = members
      .filter((member) => member.ShapeType() !== kinds.TopAbs_FACE)
      .flatMap((member) => this.bodiesOf(member, paintOf, paint));
    return faces.length > 0
      ? [
          ...bodies,
          this.bodyOf(
            makeCompound(oc, (add) => faces.forEach(add)),
            paintOf,
            paint,
          ),
        ]
      : bodies;
  }

  private bodyOf(placed: TopoDS_Shape, paintOf: Painter, paint: Paint | undefined): Body {
    const shape = take(new this.oc.TopLoc_Location_1(), (nowhere) => placed.Located(nowhere, false));
    const number = this.meshed.Add(shape);
    this.bodies[number] ??= this.meshBody(shape, paintOf, paint);
    const body = this.bodies[number];
    const matrix = takeMatrix(placed.Location_1());
    return {
      ...body,
      ...(body.color ? undefined : paint),
      matrix: matrix ? multiplyMatrices(matrix, body.matrix ?? IDENTITY_MATRIX) : body.matrix,
    };
  }

  private meshBody(shape: TopoDS_Shape, paintOf: Painter, paint: Paint | undefined): Body {
    const { oc } = this;
    const { TopAbs_FACE, TopAbs_SHELL } = oc.TopAbs_ShapeEnum;
    tessellate(oc, shape, this.modelSize);
    let shellPaint: Paint | undefined;
    explore(oc, shape, TopAbs_SHELL, (shell) => {
      shellPaint ??= paintOf(shell);
    });
    const faces: PaintedFace[] = [];
    explore(oc, shape, TopAbs_FACE, (face) => {
      const mesh = take(oc.TopoDS.Face_1(face), (typed) => faceMesh(oc, typed));
      if (mesh) faces.push({ ...mesh, paint: paintOf(face) ?? shellPaint ?? paint });
      else this.failedFaces++;
    });
    oc.BRepTools.Clean(shape, false);
    this.onMeshed(faces.length);
    return joinFaces(faces);
  }
}
