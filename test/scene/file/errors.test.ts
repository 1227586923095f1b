import { describe, expect, it } from 'vitest';
import { refusal } from '../../support/scenes.js';

const shaped = (shape: string) => `parts:\n  p:\n    shape: ${shape}`;
const laughs = ['a0: &a0 [1, 1]', ...Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)];
const chain = Array.from({ length: 300 }, (_, i) => `  v${i + 1}: v${i} + 1`);

describe('a faulty scene is refused with its place, cause and way out', () => {
  it.each<[string, RegExp]>([
    ['parts:\n  p:\n    postion: [0, 0, 0]', /^line 3, column 5: "postion" is not known here\nDid you mean "position"/],
    ['parts:\n  p: { position: [1, 2] }', /^line 2, column 18: "position" must be 3 numbers, not 2 numbers/],
    ['parts:\n  p: { position: [0, 9 deg, 0] }', /^line 2, column 22: .*must be a length, not an angle/],
    ['parts:\n  p: { angle: 30 rpm }', /must be an angle, not an angular speed/],
    ['parts:\n  p:\n    color: #ff0000', /^line 3.*"color" is empty\n.*starts with # needs quotes/],
    ['parts:\n  p: { color: gren }', /no colour or variable "gren"\nDid you mean "gre/],
    ['parts:\n  p: { color: [255, 0, 0] }', /run from 0 to 1/],
    ['parts:\n  p: { hatch: crss }', /^line 2, column 15: "hatch" must be one of.*\nDid you mean "cross"/],
    ['parts:\n  p: { parent: q }\n  q: { parent: p }', /"p" is its own ancestor/],
    ['parts:\n  p: { parts: { p: {} } }', /already a part "p", at line 2/],
    ['parts:\n  p: { joints: { a: 1 } }', /"joints" is only for a part that has "file"/],
    ['parts:\n  p: { file: gearbx.step }', /^line 2, column 14: there is no file.*\nDid you mean "gearbox.step"/],
    [
      'parts:\n  p: { file: robots/arm.urdf, joints: { wiast: 1 } }',
      /no hinge or slide joint "wiast"\nDid you mean "waist"/,
    ],
    ['parts: [a, b]', /"parts" must be a map of names and values, not a list/],
    [shaped('{ type: cylnder }'), /^line 3, column 20: there is no template "cylnder"\nDid you mean "cylinder"/],
    [shaped('{ type: shaft, length: 1 }'), /this shaft has no "diameter"/],
    [shaped('{ type: box, size: 1 - t }'), /"parts.p.shape.size" must be at least 0.* at t = 1/],
    [shaped('bolt M7x20'), /^line 3, column 12: "M7x20" is not a metric size/],
    ['variables:\n  a: b + 1\n  b: c\n  c: a', /^line 2, column 3: "a" depends on itself: a → b → c → a/],
    [
      'variables:\n  speed: 1\n  a: 2 * sped',
      /^line 3, column 6: "a" uses "sped", which is no parameter or variable\nDid you mean "speed"/,
    ],
    ['variables:\n  a: sqrt(2 - t)', /^line 2, column 6: "a" is not a number at t = 2\.0/],
    ['variables:\n  a: [1, 2]\n  b: a.z', /"a" has no component "z"/],
    ['variables:\n  a: { law: eaze, to: 1 }', /^line 2, column 13: there is no law "eaze"\nDid you mean "ease"/],
    ['variables:\n  a: { law: ease }', /^line 2, column 6: "to" is missing/],
    ['variables:\n  a: { law: ease, to: 1, start: 2, end: 1 }', /ends before it starts/],
    ['variables:\n  a: { law: ease, from: 1 mm, to: 1 s }', /"to" must be a length, not a time/],
    ['variables:\n  a: { law: oscillation, amplitude: t, period: 1 }', /"amplitude" cannot change with time/],
    ['variables:\n  a: [{ law: ease, to: 1 }, { law: ease, to: 2 }]', /no end, so the next one cannot follow/],
    ['variables:\n  a: { law: ode, initial: { x: 0 }, rates: { y: 1 } }', /^line 2.*there is no state "y"/],
    ['variables: { a: 1 }\nmarks: [{ type: lable }]', /^line 2, column 17: .*\nDid you mean "label"/],
    ['parts: { ring: {} }\nmarks: [{ type: trail, part: rng }]', /no part "rng"\nDid you mean "ring"/],
    ['variables: { a: 1 m }\nmarks: [{ type: value, signal: a, unit: deg }]', /cannot convert m .* to deg/],
    ['variables: { a: 1 }\ncuts: [{ start: 1, camera: c }]', /no camera "c"/],
    ['options: { fpss: 60 }', /^line 1, column 12: there is no option "fpss"\nDid you mean "fps"/],
    ['options: { size: huge }', /^line 1, column 18: --size must be WIDTHxHEIGHT/],
    ['parts:\n  a: {}\n  a: {}', /^line 3, column 3: this cannot be read/],
    ['parts: *nothing', /^line 1, column 8: this cannot be read/],
    ['version: 2\nfuture: true', /^line 1, column 10: this scene is of version 2.*\nUpdate animengine/],
    ['version: "1"', /must be a number\nRemove its quotes/],
    ['```yaml\nparts: {}\n```', /starts with a Markdown fence/],
    ['{ "versions": 1 }', /this is not a scene/],
  ])('%j', async (yaml, message) => {
    expect(await refusal(yaml)).toMatch(message);
  });
});

describe('a scene is data', () => {
  it.each<[string, RegExp]>([
    ['options: { plugin: plugin/geneva.ts }', /cannot load code/],
    ['parts: { p: { file: plugin/geneva.ts } }', /cannot place a module/],
    ['parts: { p: { file: starter.yaml, options: { plugin: plugin/geneva.ts } } }', /cannot load code/],
    ['variables: { a: !!js/function "f" }', /this cannot be read/],
    ['variables: { a: process.exit(1) }', /no function "process.exit"/],
    ['variables: { a: { law: { kind: law, name: x } } }', /there is no law/],
    ['variables: { __proto__: 1 }', /cannot be a name/],
  ])('%j', async (yaml, message) => {
    expect(await refusal(yaml)).toMatch(message);
  });
});

describe('limits', () => {
  it.each<[string, string, RegExp]>([
    ['aliases that multiply', laughs.join('\n'), /aliases expand to too much/],
    ['an alias within itself', 'parts: &a { p: { parts: *a } }', /nested over 64 deep|aliases expand/],
    ['nesting', `variables: ${'['.repeat(5000)}${']'.repeat(5000)}`, /nested/],
    ['copies of copies', 'parts: { a: { copies: 1000, parts: { b: { copies: 1000 } } } }', /up to 20000 parts/],
    ['a chain of variables', `variables:\n  v0: t\n${chain.join('\n')}`, /chain of over 100/],
    ['that chain backward', `variables:\n${chain.toReversed().join('\n')}\n  v0: t`, /chain of over 100/],
    ['ticks', 'variables: { a: { law: henon, rate: 1e12 } }', /needs over 2000000 ticks/],
    [
      'steps',
      'variables: { a: { law: ode, method: euler, step: 1e-12, initial: { x: 0 }, rates: { x: 1 } } }',
      /needs over 500000 steps/,
    ],
    ['turns', 'parts: { p: { angle: 1e12 * t } }', /turns too many times/],
  ])('%s', async (_, yaml, message) => {
    expect(await refusal(yaml)).toMatch(message);
  });
});
