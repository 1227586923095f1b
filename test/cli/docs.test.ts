import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { animengine, scratchFolder } from '../support/run.js';
import { projectFile } from '../support/shared.js';

const pages = [
  'README.md',
  ...readdirSync(projectFile('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(projectFile(page), 'utf8');

function commandsIn(page) {
  const code = [...textOf(page).matchAll(/^```.*?^```/gms)].join('\n').replaceAll('\\\n', ' ');
  const lines = [...code.matchAll(/^(?:\s*- run: )?(?:npx )?animengine (.*)$/gm)].map((match) => match[1]);
  const wordsOf = (line) =>
    [...line.replace(/\s+[#|>] .*/, '').matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map(
      (match) => match[1] ?? match[2] ?? match[3],
    );
  return lines.map(wordsOf);
}

/** Small and short, since what is tested is that the command is right. */
function cheaply([command, ...args]) {
  const isVideo = args.some((arg) => /\.(mp4|webm|gif)$|%0?\d*d/.test(arg));
  if (command !== 'render') return [command, ...args];
  return [command, ...args, '--size', '480x320', ...(isVideo ? ['--frames', '0:2', '--workers', '1'] : [])];
}

const tried = new Set<string>();

/** The command without the outputs that another page has made in the same way, or nothing if that is all of it. */
function untried(words) {
  // What these write, the next command reads.
  if (['init', 'plan'].includes(words[0])) return words;
  const rest = words.filter((word, i) => word !== '-o' && words[i - 1] !== '-o');
  const outputs = words.filter((_, i) => words[i - 1] === '-o');
  const isNew = (output) => {
    const key = JSON.stringify([rest, output.replace(/^[^.%]*/, '')]);
    return !tried.has(key) && tried.add(key);
  };
  if (outputs.length === 0) return isNew('') ? words : undefined;
  const fresh = outputs.filter(isNew);
  return fresh.length > 0 ? [...rest, ...fresh.flatMap((output) => ['-o', output])] : undefined;
}

describe.each(pages)('%s', (page) => {
  it('links only to files that exist', () => {
    const links = [
      ...textOf(page)
        .replace(/```.*?```/gs, '')
        .matchAll(/\]\(([^)#:]+)(?:#[^)]*)?\)/g),
    ].map((match) => match[1]);
    expect(links.filter((link) => !existsSync(join(dirname(projectFile(page)), link)))).toEqual([]);
  });

  const commands = commandsIn(page);
  if (commands.length === 0) return;
  it('shows commands that work', async () => {
    const cwd = scratchFolder();
    cpSync(projectFile('examples'), join(cwd, 'examples'), { recursive: true });
    for (const words of commands) {
      const command = createProgram().commands.find((one) => one.name() === words[0]);
      const { operands, unknown } = command.parseOptions(words.slice(1));
      expect(unknown, words.join(' ')).toEqual([]);
      // A command about the reader's own files can only be parsed, and the viewer never ends.
      const { data = [], plan = [], plugin = [] } = command.opts();
      if (words[0] === 'view' || ![operands, data, plan, plugin].flat().every((path) => existsSync(join(cwd, path))))
        continue;
      const fresh = untried(words);
      if (!fresh) continue;
      const { code, stderr } = await animengine(cheaply(fresh), { cwd });
      // A check that finds a collision has worked too.
      expect(words[0] === 'check' ? [0, 1] : [0], `${words.join(' ')}\n${stderr}`).toContain(code);
    }
  });
});
