import type { Animation } from '../../core/animation.js';
import { InputError } from '../../core/errors.js';
import type { InputOptions } from '../../core/input-options.js';
import { limitOf } from '../../core/limits.js';
import { stemOf } from '../../core/paths.js';
import type { Context, Source } from '../../core/source.js';
import { upVector } from '../../core/vectors.js';
import { warnOfIdle } from '../idle-options.js';
import { withDefaults } from '../with-defaults.js';
import { SceneBuilder } from './builder.js';
import { type Field, isRecord } from './field.js';
import { type Definition, loadPlugins } from './plugins.js';
import { readOptions, readOutputOptions } from './read-options.js';
import { sceneRowTimes } from './row-times.js';
import { SCENE_SCHEMA, SCENE_VERSION, type SceneData } from './schema/scene.js';
import { refuseExcess, validate } from './schema/validate.js';
import { refuseUnknownSettings } from './sections/parameters.js';
import type { Section } from './sections/section.js';
import { SECTIONS } from './sections/sections.js';
import { LATEST_TIME, Timeline } from './timeline.js';
import { BareAngles } from './values/bare-angles.js';
import { Names } from './values/names.js';
import { Scope } from './values/scope.js';
import { loadTables } from './values/tables.js';

/** Checks a scene and makes its animation. `definitions` are the laws and templates of a scene that is a module. */
export async function compileScene(
  data: Field,
  outer: Context,
  definitions: readonly Definition[] = [],
): Promise<Source> {
  checkVersion(data);
  refuseExcess(data, limitOf('SCENE_VALUES', outer.host));
  const root = validate(SCENE_SCHEMA, data);
  const { input, others } = readOptions(root.get('options'), outer.host);
  const outputOptions = readOutputOptions(others);
  const set = { ...input.set, ...outer.options.set };
  const context = withDefaults({ ...outer, options: { ...outer.options, set } }, input);
  refuseUnknownSettings(Object.keys(set), Object.keys(root.value.parameters ?? {}), root.origin.file);

  if (context.options.unit && !JSON.stringify(root.value).includes('"file":'))
    warnOfIdle(['unit'], 'the scene has no mesh files; its own numbers need their units', context);

  const scene = await startScene(root, context, definitions);
  await runSections(root, scene);
  const animation = await scene.finish();
  if (animation.model.parts.length + animation.signals.length === 0) {
    throw root.error('this scene has no parts and no variables', '"animengine init" writes one to start from.');
  }
  return {
    animation,
    inputOptions: isStagedStill(animation, context.options) ? { motion: 'none', ...input } : input,
    outputOptions,
    isInPieces: scene.isInPieces,
    rowTimes: sceneRowTimes(animation, [...scene.recordedTimes]),
    signalsAt: (name, times) => scene.signals.exactValues(name, times),
    readSignals: (names) => scene.signals.readKeys(names),
  };
}

/** A scene at rest that has cameras or marks is a picture that its author composed. Made-up motion would spoil it. */
function isStagedStill({ start, end, timeIsReal, cameras, annotations }: Animation, options: InputOptions): boolean {
  const willMove = end > start || timeIsReal || options.data !== undefined || options.plan !== undefined;
  return !willMove && cameras.length + annotations.length > 0;
}

function checkVersion(data: Field): void {
  if (!isRecord(data.value) || data.value.version === undefined) {
    throw data.error('this is not a scene: it has no "version"', `A scene starts with "version: ${SCENE_VERSION}".`);
  }
  const version = data.with(data.value).at('version');
  if (Number(version.value) > SCENE_VERSION) {
    throw version.error(
      `this scene is of version ${version.value}, and this release reads only up to ${SCENE_VERSION}`,
      'Update animengine.',
    );
  }
  if (version.value === String(SCENE_VERSION)) throw version.error('"version" must be a number', 'Remove its quotes.');
  if (Array.isArray(data.value.steps)) throw data.error('this is a plan, not a scene', 'Give it with --plan.');
}

async function startScene(
  root: Field<SceneData>,
  context: Context,
  definitions: readonly Definition[],
): Promise<SceneBuilder> {
  const { until, plugin = [], seed = 0 } = context.options;
  if (until !== undefined && !(until >= 0 && until <= LATEST_TIME)) {
    throw new InputError(`--until must be from 0 to ${LATEST_TIME} for a scene, not ${until}`);
  }
  const { name = '', up = 'z' } = root.value;
  const values: Scope = new Scope({
    names: new Names(),
    timeline: new Timeline(until, () => values.time(root.get('duration'))),
    plugins: [...definitions, ...(await loadPlugins(plugin, context.host))],
    tables: await loadTables(root, context),
    up: upVector(up),
    seed,
    limit: (limit) => limitOf(limit, context.host),
    angles: new BareAngles(context.warn),
  });
  return new SceneBuilder(context, values, String(name) || stemOf(root.origin.file ?? 'scene'), up);
}

async function runSections(root: Field<SceneData>, scene: SceneBuilder): Promise<void> {
  const sections = (SECTIONS as readonly Section[]).filter(({ fields }) =>
    Object.entries(root.value).some(([key, value]) => key in fields && value !== undefined),
  );
  const declared: unknown[] = [];
  for (const section of sections) declared.push(await section.declare?.(root, scene));

  for (const [i, section] of sections.entries()) await section.compile?.(root, scene, declared[i]);
}
