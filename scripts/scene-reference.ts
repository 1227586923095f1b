// Writes the scene format's JSON Schema and reference pages, from the schemas that check scenes.
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './scene-reference/files.js';

for (const [path, text] of generatedFiles()) writeFileSync(path, text);
