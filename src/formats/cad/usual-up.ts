const Y_UP = /SolidWorks|SwSTEP|Inventor|Creo|Pro\/ENGINEER|Parametric Technology|KOMPAS|SpaceClaim/i;
const Z_UP =
  /FreeCAD|Onshape|CATIA|3DEXPERIENCE|Siemens|\bNX\b|Unigraphics|Solid Edge|Rhino|AutoCAD|SketchUp|KiCad|Shapr|Autodesk Translation Framework|Open ?CASCADE/i;

/** The up axis in the default template of the program that a file's header names. Fusion signs as Autodesk's framework. */
export function usualUpOf(header: string): 'y' | 'z' | undefined {
  if (Y_UP.test(header)) return 'y';
  return Z_UP.test(header) ? 'z' : undefined;
}
