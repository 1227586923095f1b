import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../../core/errors.js';
import type { Limit } from '../../core/limits.js';
import { extensionOf } from '../../core/paths.js';
import { Field, type Path } from './field.js';

const ADVICE = new Map([
  ['DUPLICATE_KEY', 'Each name may stand only once under one heading.'],
  ['TAB_AS_INDENT', 'Indent with spaces.'],
  ['BLOCK_AS_IMPLICIT_KEY', 'Check the indentation, and put a text that holds ": " in quotes.'],
  ['MULTIPLE_DOCS', 'A file holds one scene.'],
]);

/** Reads YAML or JSON text as plain data. No tag makes anything else. */
export function parseSceneText(text: string, file: string, aliases: Limit): Field {
  const lineCounter = new LineCounter();
  const document = parseDocument(tidy(text, file), {
    lineCounter,
    merge: true,
    schema: 'core',
    resolveKnownTags: false,
    stringKeys: true,
    prettyErrors: false,
  });
  const placeAt = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `line ${line}, column ${col}`;
  };
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (fault) {
    const reason = fault.code === 'RESOURCE_EXHAUSTION' ? 'it is nested too deeply' : fault.message.split(';')[0];
    throw new InputError(`this cannot be read: ${reason}`, {
      file,
      place: placeAt(fault.pos[0]),
      advice: ADVICE.get(fault.code),
    });
  }
  try {
    // Each use of an alias is weighed by the aliases within it, so this also stops a "billion laughs".
    const data: unknown = document.toJS({ maxAliasCount: aliases.most });
    return new Field(data, { file, locate: (path, ofKey) => placeAt(offsetOf(document, path, ofKey)) });
  } catch (error) {
    const reason = messageOf(error);
    if (reason.startsWith('Excessive alias count')) {
      throw new InputError('this cannot be read: its aliases expand to too much', { file, advice: aliases.advice() });
    }
    const offset = brokenAlias(document);
    throw new InputError(`this cannot be read: ${reason}`, { file, place: offset ? placeAt(offset) : undefined });
  }
}

/** Mends what editors and web pages leave in a text, keeping every character in its place. */
function tidy(text: string, file: string): string {
  if (/^\s*```/.test(text)) {
    throw new InputError('this starts with a Markdown fence', {
      file,
      advice: 'Remove the lines that start with ```.',
    });
  }
  const blank = (match: string): string => ' '.repeat(match.length);
  // No-break spaces, where a space would be indentation or follow a sign.
  const plain = text.replace(/\r(?!\n)/g, '\n').replace(/(?<=^|[:,-])[ \u00a0]+/gm, blank);
  return extensionOf(file) === '.json' ? plain.replace(/^[ \t]*\/\/.*/gm, blank) : plain;
}

/** Of the node at `path`, or else of the deepest one on the way. A block is known by its key, which heads it. */
function offsetOf(document: Document, path: Path, ofKey: boolean): number {
  let node: unknown = document.contents;
  let offset = startOf(node) ?? 0;
  for (const [depth, step] of path.entries()) {
    const parent = isAlias(node) ? node.resolve(document) : node;
    const pair = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    node = isSeq(parent) ? parent.items[Number(step)] : pair?.value;
    const isBlock = (isMap(node) || isSeq(node)) && !node.flow;
    const byKey = isBlock || (ofKey && depth === path.length - 1);
    offset = (byKey ? startOf(pair?.key) : undefined) ?? startOf(node) ?? offset;
  }
  return offset;
}

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

function brokenAlias(document: Document): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset: number | undefined;
  visit(document, {
    Node(_, node) {
      if (isAlias(node) && !anchors.has(node.source)) offset ??= startOf(node);
      anchors.add(node.anchor);
    },
  });
  return offset;
}
