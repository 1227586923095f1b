import { linearToSrgb } from '../srgb.js';
import type { TreeNode } from '../tree/tree.js';
import type { BodyMesher, Painter } from './bodies.js';
import type { Paint } from './join-faces.js';
import {
  type Occt,
  type TDataStd_Name,
  type TDF_Label,
  type TDF_LabelSequence,
  type TDocStd_Document,
  type TopoDS_Shape,
  take,
  takeMatrix,
  type XCAFDoc_ColorTool,
} from './occt.js';
import { ShapeMap } from './shape-map.js';

/** What OpenCascade and exporters call a thing that has no name. */
const NO_NAME = /^(SOLID|COMPOUND|COMPSOLID|SHELL|FACE|ASSEMBLY|NONE|NAUO\d*|=>.*|Open CASCADE STEP translator.*)$/s;

export const givenName = (name: string): string => (NO_NAME.test(name.trim()) ? '' : name.trim());

/** The assembly tree of a document. Copies of a product share their bodies and children. */
export function documentTree(oc: Occt, document: TDocStd_Document, mesher: BodyMesher): TreeNode[] {
  const shapes = oc.XCAFDoc_ShapeTool;
  const colors = oc.XCAFDoc_DocumentTool.ColorTool(document.Main()).get();
  const products = new Map<number, TreeNode>();

  function product(label: TDF_Label): TreeNode {
    const node = products.get(label.Tag()) ?? (shapes.IsAssembly(label) ? assembly(label) : component(label));
    products.set(label.Tag(), node);
    return node;
  }

  function assembly(label: TDF_Label): TreeNode {
    const children = labelsOf(oc, (list) => shapes.GetComponents(label, list, false)).map(instance);
    return painted({ name: nameOf(oc, label), shapes: [], children }, paintOf(oc, colors, label), false);
  }

  function component(label: TDF_Label): TreeNode {
    const bodies = mesher.bodiesOf(shapes.GetShape_2(label), painterOf(oc, colors, label), paintOf(oc, colors, label));
    return { name: nameOf(oc, label), shapes: bodies, children: [] };
  }

  function instance(label: TDF_Label): TreeNode {
    const target = new oc.TDF_Label();
    if (!shapes.GetReferredShape(label, target)) return product(label);
    const node = product(target);
    const placed = { ...node, name: node.name || nameOf(oc, label), matrix: takeMatrix(shapes.GetLocation(label)) };
    return painted(placed, paintOf(oc, colors, label), true);
  }

  const tool = oc.XCAFDoc_DocumentTool.ShapeTool(document.Main()).get();
  return labelsOf(oc, (list) => tool.GetFreeShapes(list)).map(instance);
}

/** The geometry of each product that is not an assembly. */
export function componentShapes(oc: Occt, document: TDocStd_Document): TopoDS_Shape[] {
  const tool = oc.XCAFDoc_DocumentTool.ShapeTool(document.Main()).get();
  return labelsOf(oc, (list) => tool.GetShapes(list))
    .filter((label) => !oc.XCAFDoc_ShapeTool.IsAssembly(label))
    .map((label) => oc.XCAFDoc_ShapeTool.GetShape_2(label));
}

/** An instance's colour overrides its product's; an assembly's only fills in where there is none. */
function painted(node: TreeNode, paint: Paint | undefined, overrides: boolean): TreeNode {
  if (!paint) return node;
  return {
    ...node,
    shapes: node.shapes.map((body) => (overrides || !body.color ? { ...body, ...paint } : body)),
    children: node.children.map((child) => painted(child, paint, false)),
  };
}

function labelsOf(oc: Occt, fill: (list: TDF_LabelSequence) => unknown): TDF_Label[] {
  const list = new oc.TDF_LabelSequence_1();
  fill(list);
  return Array.from({ length: list.Length() }, (_, i) => list.Value(i + 1));
}

function nameOf(oc: Occt, label: TDF_Label): string {
  const attribute = new oc.Handle_TDF_Attribute_1();
  if (!label.FindAttribute_1(oc.TDataStd_Name.GetID(), attribute)) return '';
  const utf8 = new oc.TCollection_AsciiString_13((attribute.get() as TDataStd_Name).Get(), 0);
  return givenName(take(utf8, () => oc.BitByBitDev.ConvertAsciiString(utf8 as never)));
}

function paintOf(oc: Occt, colors: XCAFDoc_ColorTool, label: TDF_Label): Paint | undefined {
  const { XCAFDoc_ColorSurf, XCAFDoc_ColorGen } = oc.XCAFDoc_ColorType;
  return take(new oc.Quantity_ColorRGBA_1(), (rgba) => {
    if (![XCAFDoc_ColorSurf, XCAFDoc_ColorGen].some((kind) => colors.GetColor_5(label, kind, rgba))) return undefined;
    const color = take(rgba.GetRGB(), (rgb) => linearToSrgb([rgb.Red(), rgb.Green(), rgb.Blue()]));
    return rgba.Alpha() < 1 ? { color, opacity: rgba.Alpha() } : { color };
  });
}

/** Finds the colours of a product's bodies and faces, wherever they are placed. */
function painterOf(oc: Occt, colors: XCAFDoc_ColorTool, product: TDF_Label): Painter {
  const paints = new ShapeMap<Paint>(oc);
  for (const label of labelsOf(oc, (list) => oc.XCAFDoc_ShapeTool.GetSubShapes(product, list)))
    paints.set(oc.XCAFDoc_ShapeTool.GetShape_2(label), paintOf(oc, colors, label));
  return paints.get;
}
