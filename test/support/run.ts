import { type ChildProcess, execFile, fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { projectFile } from './shared.js';

export const CLI = projectFile('dist/cli.js');

interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

let server: ChildProcess | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Runs the built command in a process that is kept for the next call, since starting is most of what one costs. */
export function animengine(args: string[], { cwd = process.cwd() }: { cwd?: string } = {}): Promise<Outcome> {
  const outcome = queue.then(
    () =>
      new Promise<Outcome>((resolve, reject) => {
        if (!server?.connected)
          server = fork(projectFile('test/support/command-server.js'), [projectFile('dist/command.js')], {
            execArgv: [],
            stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
          });
        const child = server;
        const fail = () => reject(new Error(`the process ended in: animengine ${args.join(' ')}`));
        child.once('exit', fail).once('message', (message: Outcome) => {
          child.off('exit', fail);
          resolve(message);
        });
        child.send({ args, cwd, env: process.env });
      }),
  );
  queue = outcome.catch(() => undefined);
  return outcome;
}

/** Runs it in a process of its own, which must then end by itself. */
export function animengineAlone(args: string[], { cwd, env }: { cwd?: string; env?: Record<string, string> } = {}) {
  return new Promise<Outcome>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}

/** A new folder holding these files. It is removed when the test run ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(process.env.ANIMENGINE_TEST_DIR ?? tmpdir(), 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
