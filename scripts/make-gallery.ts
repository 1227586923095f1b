// Draws the pictures of the README and the gallery, with the commands that the gallery shows.
import { readFileSync } from 'node:fs';
import { createProgram } from '../src/cli/program.js';

const SIZE = '960x540';
const pictures = readFileSync('docs/gallery.md', 'utf8').matchAll(
  /\]\((.*?\.png)\)\s+```sh\nanimengine (.*) -o \S+\n/g,
);
for (const [, path, command] of pictures) {
  await createProgram().parseAsync([...command.split(' '), '--size', SIZE, '-o', `docs/${path}`], { from: 'user' });
}
