// The trapeze against the clock and against bare MuJoCo, and memory over many live edits.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Simulation } from '../src/dynamics/simulation.js';
import { loadMujoco } from '../src/dynamics/solver/mujoco.js';
import { writeMjcf } from '../src/dynamics/solver/write-mjcf.js';
import { decodeText } from '../src/formats/text.js';
import { load } from '../src/node/jobs/load.js';
import { startSession } from '../src/node/session.js';
import { draftCompiler } from '../src/scene/dynamics/live/compile-draft.js';
import { openLive } from '../src/scene/dynamics/live/open-live.js';
import { measure, printTable } from './measure.js';

const FILE = 'examples/dynamics/trapeze.yaml';
const [ROUNDS, EDITS] = [7, 500];

const context = startSession({});
const mujoco = await loadMujoco();
const { plan, still } = await draftCompiler(FILE, context)(decodeText(await context.host.read(FILE)));
const { setup, events } = plan;

function simulate(): void {
  const simulation = new Simulation(mujoco, { ...setup, end: still.end }, events);
  simulation.advance(still.end);
  simulation.dispose();
}

/** The same bodies with the motors' joints locked, so that MuJoCo has as many constraints to solve. It records nothing. */
function stepBare(): void {
  const constraints = ['shoulder', 'hip', 'knee'].map(
    (joint) => ({ constraint: { type: 'joint', joint }, firmness: 'driven' }) as const,
  );
  const model = mujoco.MjModel.from_xml_string(
    writeMjcf({ mechanism: setup.mechanism, constraints, pairs: [], step: setup.step }).xml,
  );
  const data = new mujoco.MjData(model);
  data.qpos[0] = 1;
  for (let step = 0; step < still.end / setup.step; step++) mujoco.mj_step(model, data);
  data.delete();
  model.delete();
}

const cases = {
  'bare mj_step, RK4': stepBare,
  'with events and recording': simulate,
  'load(), from the file': () => load(FILE),
};
const best = new Map<string, number>();
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, action] of Object.entries(cases)) {
    best.set(name, Math.min(best.get(name) ?? Infinity, (await measure<unknown>(action)).cpuSeconds));
  }
}
const [bare] = best.values();
printTable(
  [...best].map(([name, seconds]) => ({
    [`Trapeze, ${still.end} s, best of ${ROUNDS}`]: name,
    'CPU s': seconds,
    'times real time': still.end / seconds,
    'times bare': seconds / bare,
  })),
);

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');
const session = await openLive(FILE, context, async () => {});
if (!session) throw new Error('the trapeze is not live');
const rows = [];
session.advance(3);
for (let done = 0; done < EDITS; ) {
  const { cpuSeconds } = await measure(async () => {
    for (const end = done + EDITS / 5; done < end; done++) {
      await session.apply({ type: 'change', id: events.length - 1, fields: { reach: 0.1 + done / 1e4 } });
      session.advance(3);
    }
  });
  collectGarbage();
  const { heapUsed, external, rss } = process.memoryUsage();
  const [heap, outside, all] = [heapUsed, external, rss].map((bytes) => Math.round(bytes / 2 ** 20));
  rows.push({
    Edits: done,
    'CPU ms for each, with 0.75 s simulated again': (1000 * cpuSeconds) / (EDITS / 5),
    'heap MB': heap,
    'WebAssembly and buffers MB': outside,
    'resident MB': all,
  });
}
console.log();
printTable(rows);
