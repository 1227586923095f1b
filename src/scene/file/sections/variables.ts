import { z } from 'zod';
import { written } from '../schema/values.js';
import type { Changing } from '../schema/written.js';
import { checkName } from './parameters.js';
import { makeSection } from './section.js';

export const variablesSection = makeSection({
  fields: {
    variables: z
      .record(z.string(), written<Changing>({ kind: 'plain', changes: true }, undefined))
      .optional()
      .describe('named values that change with time; each is a signal'),
  },
  declare: (root, scene) =>
    (root.get('variables')?.entries() ?? []).map(([name, field]) => {
      checkName(name, field);
      return scene.expose(name, field, () => scene.values.changing(field));
    }),
  compile(_root, _scene, variables) {
    for (const variable of variables) variable();
  },
});
