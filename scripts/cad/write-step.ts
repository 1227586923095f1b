import type { TDF_Label } from 'replicad-opencascadejs';
import { oc, type Point3, placement, type Solid } from './solids.js';

export type Product =
  | { readonly name: string; readonly solid: Solid; readonly color: string }
  | { readonly name: string; readonly components: readonly Component[] };

export type Component = readonly [product: Product, at: Point3, tilt?: number];

/** An assembly as AP214 text, with names and colours. A product that is used several times is written once. */
export function stepText(root: Product): string {
  const text = (value: string) => new oc.TCollection_ExtendedString(value, true);
  const document = new oc.TDocStd_Document(text('XmlOcaf'));
  oc.XCAFDoc_ShapeTool.SetAutoNaming(false);
  const shapes = oc.XCAFDoc_DocumentTool.ShapeTool(document.Main());
  const colors = oc.XCAFDoc_DocumentTool.ColorTool(document.Main());
  const labels = new Map<Product, TDF_Label>();

  function labelOf(product: Product): TDF_Label {
    const known = labels.get(product);
    if (known) return known;
    const label = shapes.NewShape();
    labels.set(product, label);
    oc.TDataStd_Name.Set(label, text(product.name));
    if ('solid' in product) {
      shapes.SetShape(label, product.solid);
      const color = new oc.Quantity_ColorRGBA();
      oc.Quantity_ColorRGBA.ColorFromHex(product.color, color, true);
      colors.SetColor(label, color, oc.XCAFDoc_ColorType.XCAFDoc_ColorSurf);
    } else {
      for (const [part, at, tilt] of product.components) {
        shapes.AddComponent(label, labelOf(part), new oc.TopLoc_Location(placement(at, tilt)));
      }
    }
    return label;
  }

  labelOf(root);
  shapes.UpdateAssemblies();
  const writer = new oc.STEPCAFControl_Writer();
  // Curves in each surface's own parameters would double the file, and readers work them out again.
  oc.Interface_Static.SetIVal('write.surfacecurve.mode', 0);
  if (!writer.Perform(document, '/out.step', new oc.Message_ProgressRange())) throw new Error('could not write STEP');
  const written = new TextDecoder().decode(oc.FS.readFile('/out.step'));
  return written
    .replace(
      /FILE_NAME\(.*?\);/s,
      `FILE_NAME('${root.name}','',(''),(''),'Open CASCADE STEP processor','animengine','');`,
    )
    .replace(/^(#\d+) = /gm, '$1=')
    .replace(/\n {2,}/g, '');
}
