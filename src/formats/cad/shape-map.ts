import { type Occt, type TopoDS_Shape, take } from './occt.js';

/** A value for each shape, wherever it is placed and whichever way it faces. */
export class ShapeMap<T> {
  private readonly nowhere: InstanceType<Occt['TopLoc_Location']>;
  private readonly numbers: InstanceType<Occt['TopTools_IndexedMapOfShape']>;
  private readonly values = new Map<number, T | undefined>();

  constructor(oc: Occt) {
    this.nowhere = new oc.TopLoc_Location_1();
    this.numbers = new oc.TopTools_IndexedMapOfShape_1();
  }

  readonly get = (shape: TopoDS_Shape): T | undefined =>
    take(shape.Located(this.nowhere, false), (unplaced) => this.values.get(this.numbers.FindIndex(unplaced)));

  set(shape: TopoDS_Shape, value: T | undefined): void {
    take(shape.Located(this.nowhere, false), (unplaced) => this.values.set(this.numbers.Add(unplaced), value));
  }
}
