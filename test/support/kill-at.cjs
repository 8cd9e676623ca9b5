// Preloaded into the command: counts its writes and git calls, and sends a signal at one of them.
const childProcess = require('node:child_process');
const fs = require('node:fs');

const { KILL_AT, KILL_SIGNAL = 'SIGKILL', KILL_GIT_AFTER_MS, STEPS_FILE } = process.env;
const steps = [];

for (const [owner, names] of [
  [fs, ['writeFileSync', 'renameSync', 'symlinkSync', 'unlinkSync', 'chmodSync', 'rmdirSync', 'rmSync', 'linkSync']],
  [fs.promises, ['rename']],
  [childProcess, ['spawn']],
]) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = (...args) => {
      const isLast = steps.push(name) === Number(KILL_AT);
      if (isLast && !KILL_GIT_AFTER_MS) process.kill(process.pid, KILL_SIGNAL);
      if (isLast && KILL_GIT_AFTER_MS)
        setTimeout(() => process.kill(-process.pid, KILL_SIGNAL), Number(KILL_GIT_AFTER_MS));
      return original(...args);
    };
  }
}
require('node:module').syncBuiltinESMExports();
if (STEPS_FILE) process.on('exit', () => fs.writeFileSync(STEPS_FILE, steps.join('\n')));
