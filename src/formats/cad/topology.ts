import { type Occt, type TopoDS_Shape, take } from './occt.js';

/** Visits each sub-shape of one kind, except those within an `avoided` kind. It is deleted when `visit` returns. */
export function explore(
  oc: Occt,
  shape: TopoDS_Shape,
  kind: never,
  visit: (found: TopoDS_Shape) => void,
  avoided = oc.TopAbs_ShapeEnum.TopAbs_SHAPE,
): void {
  take(new oc.TopExp_Explorer_2(shape, kind, avoided), (explorer) => {
    for (; explorer.More(); explorer.Next()) take(explorer.Current(), visit);
  });
}

export function countFaces(oc: Occt, shape: TopoDS_Shape): number {
  let count = 0;
  explore(oc, shape, oc.TopAbs_ShapeEnum.TopAbs_FACE, () => count++);
  return count;
}

export function membersOf(oc: Occt, shape: TopoDS_Shape): TopoDS_Shape[] {
  return take(new oc.TopoDS_Iterator_2(shape, true, true), (iterator) => {
    const members: TopoDS_Shape[] = [];
    for (; iterator.More(); iterator.Next()) members.push(iterator.Value());
    return members;
  });
}

/** A compound of the shapes that `fill` adds. */
export function makeCompound(oc: Occt, fill: (add: (shape: TopoDS_Shape) => void) => void): TopoDS_Shape {
  return take(new oc.BRep_Builder(), (builder) => {
    const compound = new oc.TopoDS_Compound();
    builder.MakeCompound(compound);
    fill((shape) => builder.Add(compound, shape));
    return compound;
  });
}

/** The length of a rod with the same spread as the shape's edges. Unlike a box's side, turning does not change it. */
export function sizeOf(oc: Occt, shape: TopoDS_Shape): number {
  return take(new oc.GProp_GProps_1(), (properties) => {
    oc.BRepGProp.LinearProperties(shape, properties, false, false);
    const moments = take(properties.MatrixOfInertia(), (m) => m.Value(1, 1) + m.Value(2, 2) + m.Value(3, 3));
    return Math.sqrt((6 * moments) / properties.Mass()) || 0;
  });
}

export function areaOf(oc: Occt, shape: TopoDS_Shape): number {
  return take(new oc.GProp_GProps_1(), (properties) => {
    oc.BRepGProp.SurfaceProperties_1(shape, properties, false, false);
    return Math.abs(properties.Mass());
  });
}
