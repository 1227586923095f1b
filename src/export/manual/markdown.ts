import type { Manual, ManualStep, StepItem } from '../../core/manual.js';
import type { Image, Images } from './images.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '{': '&#123;' };

/** Keeps a user's words from being read as Markdown, HTML or a site generator's template. */
const text = (words: string): string =>
  words
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]|#~$]|^[-+=]|(?<=^\d+)[.)]/g, '\\$&')
    .replace(/[&<>{]/g, (character) => ENTITIES[character]);

const linkTo = (folder: string, name: string): string =>
  [folder, name].map(encodeURIComponent).join('/').replaceAll('(', '%28').replaceAll(')', '%29');

/** A page whose pictures lie in `folder`, beside it. */
export function manualMarkdown(manual: Manual, images: Images, folder: string): string {
  const { labels, groups, tools } = manual;
  const picture = (image: Image | undefined, description: string): string[] =>
    image ? [`![${text(description)}](${linkTo(folder, image.fileName)})`] : [];
  const partsTable = (items: readonly StepItem[], hasDetails: boolean): string => {
    const heads = [
      labels.number,
      labels.picture,
      labels.part,
      labels.quantity,
      ...(hasDetails ? [labels.details] : []),
    ];
    const rows = items.map(({ part, amount }) => [
      part.number,
      picture(images.parts.get(part), part.name).join(''),
      text(part.name),
      text(amount),
      ...(hasDetails ? [text(part.details.join('; '))] : []),
    ]);
    return [heads.map(text), heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  };
  const stepBlocks = (step: ManualStep): string[] => {
    const { number, title, within, items } = step;
    const own = images.steps.get(step);
    return [
      `### ${number === undefined ? '' : `${number}. `}${text(title)}`,
      ...(within === undefined ? [] : [`*${text(within)}*`]),
      ...step.text.map(text),
      ...step.warnings.map((warning) => `> ${text(warning)}`),
      ...picture(own?.picture, title),
      ...picture(own?.overview, labels.overview),
      ...picture(own?.photo, title),
      ...(items.length > 0 ? [partsTable(items, false)] : []),
    ];
  };
  const blocks = [
    `# ${text(manual.title)}`,
    text(manual.subtitle),
    ...picture(images.cover, labels.finished),
    ...manual.cautions.map((caution) => `> ${text(caution)}`),
    ...(images.exploded ? [`## ${text(labels.explodedView)}`, ...picture(images.exploded, labels.explodedView)] : []),
    `## ${text(labels.parts)}`,
    ...groups.flatMap(({ heading, items }) => [
      `**${text(heading)}**`,
      partsTable(
        items,
        items.some(({ part }) => part.details.length > 0),
      ),
    ]),
    ...(tools.length > 0 ? [`## ${text(labels.tools)}`, tools.map((tool) => `- ${text(tool)}`).join('\n')] : []),
    `## ${text(labels.steps)}`,
    ...manual.steps.flatMap(stepBlocks),
  ];
  return `${blocks.join('\n\n')}\n`;
}
