// Draws the pictures of the README and the gallery, with the commands that the gallery shows.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createProgram } from '../src/cli/program.js';

const SIZE = '960x540';
const pictures = readFileSync('docs/gallery.md', 'utf8').matchAll(
  /\]\((.*?\.png)\)\s+```sh\nanimengine (.*) -o \S+\n/g,
);
for (const [, path, command] of pictures) {
  await createProgram().parseAsync([...command.split(' '), '--size', SIZE, '-o', `docs/${path}`], { from: 'user' });
}

// The page of the manual needs pdftocairo, from Poppler.
const folder = mkdtempSync(join(tmpdir(), 'animengine-gallery-'));
const pdf = join(folder, 'manual.pdf');
await createProgram().parseAsync(['manual', 'examples/gearbox.step', '-o', pdf], { from: 'user' });
execFileSync('pdftocairo', ['-png', '-r', '80', '-f', '9', '-singlefile', pdf, 'docs/images/manual-page']);
rmSync(folder, { recursive: true });
