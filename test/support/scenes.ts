import { join } from 'node:path';
import { InputError } from '../../src/core/errors.js';
import type { InputOptions } from '../../src/core/input-options.js';
import { sample } from '../../src/core/sample.js';
import { startSession } from '../../src/node/session.js';
import { readSceneText } from '../../src/scene/file/read-scene.js';
import { projectFile } from './shared.js';

/** Compiles YAML as if it were `scene.yaml` in `folder`. The `version` line is added at the end, to keep line numbers. */
export async function compile(yaml: string, options: InputOptions = {}, folder = projectFile('examples')) {
  const session = startSession(options);
  const text = /^["{\s]*version/m.test(yaml) ? yaml : `${yaml}\nversion: 1`;
  const source = await readSceneText(text, join(folder, 'scene.yaml'), session);
  const { animation } = source;
  return {
    source,
    animation,
    warnings: [...session.warnings],
    /** A signal's exact value. */
    signal(name: string, time: number) {
      const values = source.signalsAt?.(name, Float64Array.of(time));
      if (!values) throw new Error(`no signal ${name} among ${animation.signals.map((one) => one.name)}`);
      return values[0];
    },
    part(id: string, time: number) {
      const state = sample(animation, time).parts.find(({ part }) => part.id === id);
      if (!state) throw new Error(`no part ${id}`);
      return { ...state, position: state.matrix.slice(12, 15) };
    },
  };
}

/** The message with which a scene is refused, from its line on. */
export async function refusal(...args: Parameters<typeof compile>) {
  const error = await compile(...args).then(
    () => new Error('the scene was accepted'),
    (thrown: Error) => thrown,
  );
  if (!(error instanceof InputError)) throw error;
  return error.message.replace(/^.*scene\.yaml(, |: )/, '');
}

export const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  a.length === b.length ? Math.max(...Array.from(a, (one, i) => Math.abs(one - b[i]))) : Infinity;
