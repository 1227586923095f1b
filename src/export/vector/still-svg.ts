import { uniqueNamer } from '../../core/names.js';
import type { Drawing, Sketch } from '../../render/vector/drawing.js';
import { figureMarkup, opacityOf, shiftOf, sketchMarkup, svgDocument, svgText } from './svg-markup.js';

const INKSCAPE = ' xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"';

/** A drawing as SVG, with a group for each part that carries the part's id as its label. */
export function stillSvg(drawing: Drawing, title: string): string {
  const uniqueId = uniqueNamer();
  const group = (name: string, attributes: string, content: string): string => {
    const id = uniqueId(name.replace(/[^\p{L}\d_.-]+/gu, '_').replace(/^(?![\p{L}_])/u, '_'));
    return `<g id="${id}" inkscape:label="${svgText(name)}"${attributes}><title>${svgText(name)}</title>${content}</g>`;
  };
  const placing = (sketch: Sketch): string => shiftOf(sketch.origin) + opacityOf(sketch.opacity);
  const parts = drawing.groups.map(({ part = 'lines', sketches }) =>
    sketches.length === 1
      ? group(part, placing(sketches[0]), sketchMarkup(sketches[0]))
      : group(part, '', sketches.map((sketch) => `<g${placing(sketch)}>${sketchMarkup(sketch)}</g>`).join('')),
  );
  const marks = drawing.overlay.map((figure) => figureMarkup(figure)).join('');
  return svgDocument(drawing, title, INKSCAPE, marks === '' ? parts : [...parts, group('marks', '', marks)]);
}
