import type { Manual, ManualPart, ManualStep } from '../../core/manual.js';
import { escapeMarkup as text, toBase64 } from '../markup.js';
import type { Image, Images } from './images.js';
import { factsOf, quantityText, subtitleText } from './phrases.js';

const STYLE = `
*{box-sizing:border-box}
body{margin:0 auto;max-width:1040px;padding:24px;font:16px/1.45 system-ui,sans-serif;color:#1f2933;background:#fff;overflow-wrap:anywhere}
h1{font-size:2.2em;margin:.4em 0 0}
h2{margin:1.6em 0 .6em}
h3{margin:0;font-size:1.25em}
p{margin:.5em 0;white-space:pre-line}
img{display:block;max-width:100%;margin:0 auto}
.quiet{color:#616e7c}
.caution{border-left:4px solid #e0a030;background:#fff8e8;padding:8px 12px}
.parts{display:grid;grid-template-columns:repeat(auto-fill,minmax(150px,1fr));gap:10px;padding:0;margin:0;list-style:none}
.parts li{position:relative;border:1px solid #d9dee4;border-radius:8px;padding:8px;font-size:.9em;break-inside:avoid}
.thumbnail{aspect-ratio:4/3;background:center/contain no-repeat;print-color-adjust:exact}
.parts small{display:block}
.number{position:absolute;top:6px;left:6px;min-width:1.9em;border:1.5px solid;border-radius:1em;background:#fff;text-align:center;font-weight:600;line-height:1.7}
.step{display:grid;grid-template-columns:1fr 170px;gap:8px 20px;align-items:start;border-top:1px solid #d9dee4;padding:20px 0;break-inside:avoid}
.step header{grid-column:1/-1}
.step.within{border-left:4px solid #9fb3c8;padding-left:16px}
.step img{max-height:520px}
@media(max-width:640px){.step{grid-template-columns:1fr}}
@media print{body{padding:0;font-size:11pt}h2{break-before:page}.step img{max-height:90mm}}`;

const dataUrl = ({ mediaType, bytes }: Image): string => `data:${mediaType};base64,${toBase64(bytes)}`;
const imageTag = (image: Image, description: string): string =>
  `<img src="${dataUrl(image)}" alt="${text(description)}">`;

/** One file with no script, in which each part's picture is stored once. */
export function manualHtml(manual: Manual, images: Images): string {
  const thumbnails = [...images.parts].map(
    ([part, image]) => `.part-${part.number}{background-image:url(${dataUrl(image)})}`,
  );
  const cautions = manual.cautions.map((caution) => `<p class="caution">${text(caution)}</p>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${text(manual.title)}</title>
<style>${STYLE}
${thumbnails.join('\n')}
</style>
</head>
<body>
<h1>${text(manual.title)}</h1>
<p class="quiet">${text(subtitleText(manual))}</p>
${imageTag(images.cover, 'The finished assembly')}
<h2>Exploded view</h2>
${imageTag(images.exploded, 'The parts pulled apart, with their numbers')}
<h2>Parts</h2>
<ul class="parts">${manual.parts.map((part) => partCard(part, part.quantity)).join('\n')}</ul>
${manual.tools.length > 0 ? `<p><b>Tools:</b> ${text(manual.tools.join(', '))}</p>` : ''}
${cautions.join('\n')}
<h2>Steps</h2>
${manual.steps.map((step, i) => stepSection(step, i + 1, images)).join('\n')}
</body>
</html>
`;
}

function partCard({ number, name, unit, size }: ManualPart, quantity: number): string {
  return `<li><span class="number">${number}</span><div class="thumbnail part-${number}"></div>
<b>${text(quantityText(quantity, unit))}</b> ${text(name)}${size ? `<small class="quiet">${size}</small>` : ''}</li>`;
}

function stepSection(step: ManualStep, number: number, images: Images): string {
  const lines = [
    ...(step.within === undefined ? [] : [`<p class="quiet">Built on the side: ${text(step.within)}</p>`]),
    ...step.text.map((line) => `<p>${text(line)}</p>`),
    ...factsOf(step).map(([label, value]) => `<p><b>${label}:</b> ${text(value)}</p>`),
  ];
  return `<section class="step${step.within === undefined ? '' : ' within'}" id="step-${number}">
<header><h3>${number}. ${text(step.title)}</h3>${lines.join('')}</header>
<div>${(images.steps.get(step) ?? []).map((image) => imageTag(image, step.title)).join('')}</div>
<ul class="parts">${step.items.map(({ part, quantity }) => partCard(part, quantity)).join('')}</ul>
</section>`;
}
