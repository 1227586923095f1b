// Runs the built command once for each message, as if from a shell, and answers with what it printed.
import { pathToFileURL } from 'node:url';

const [, , cli] = process.argv;
const startedIn = process.cwd();
const printed = { stdout: '', stderr: '' };
for (const name of Object.keys(printed)) {
  // Each run adds its own listeners.
  process[name].setMaxListeners(0);
  process[name].write = (text) => {
    printed[name] += text;
    return true;
  };
}
process.setMaxListeners(0);
process.on('disconnect', () => process.exit());

let runs = 0;
process.on('message', async ({ args, cwd, env }) => {
  Object.assign(printed, { stdout: '', stderr: '' });
  process.exitCode = 0;
  process.argv = [process.execPath, cli, ...args];
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  // The query makes the entry run again, while the modules that it imports stay loaded.
  await import(`${pathToFileURL(cli)}?${++runs}`);
  // Windows cannot remove a folder that a process is in.
  process.chdir(startedIn);
  process.send({ code: process.exitCode, ...printed });
});
