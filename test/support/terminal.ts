import { stripVTControlCharacters } from 'node:util';
import { vi } from 'vitest';
import { CLI, programAt } from './repo.ts';

export const KEYS = { enter: '\r', down: '\u001B[B', space: ' ', interrupt: '\u0003' };
const OPEN_PROMPT = /\? [^\n]*(?:\(Y\/n\)|\n[\s\S]*⏎ (?:select|submit))\s*$/;

/** The built command in a pseudo-terminal of 80 columns. */
export class Terminal {
  output = '';
  prompts = 0;
  #answeredAt = 0;

  constructor(repo, args = [], env = {}) {
    const command = `${programAt('stty')} cols 80 rows 40; exec node '${CLI}' ${args.join(' ')}`;
    const words =
      process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', command] : ['-qefc', command, '/dev/null'];
    this.child = repo.start(programAt('script'), words, { env: { TERM: 'xterm', SHELL: programAt('sh'), ...env } });
    this.child.stdout.setEncoding('utf8').on('data', (data) => {
      this.output += data;
    });
    this.exit = new Promise((resolve) => this.child.on('close', resolve));
  }

  get screen() {
    return stripVTControlCharacters(this.output).replaceAll('\r', '');
  }

  /** Waits for the next prompt, and says whether there is one. */
  async prompt(pattern = OPEN_PROMPT) {
    await vi.waitUntil(() => this.child.exitCode !== null || pattern.test(this.screen.slice(this.#answeredAt)), {
      timeout: 60_000,
      interval: 20,
    });
    return this.child.exitCode === null;
  }

  /** Answers the next prompt. Each key waits for the screen to follow the one before. */
  async answer(...keys) {
    if (!(await this.prompt(keys[0] instanceof RegExp ? keys.shift() : undefined)))
      throw new Error(`No prompt:\n${this.screen}`);
    this.prompts += 1;
    for (const key of keys) {
      const { length } = this.output;
      this.#answeredAt = this.screen.length;
      this.child.stdin.write(KEYS[key] ?? key);
      await vi.waitUntil(() => this.output.length > length || this.child.exitCode !== null, {
        timeout: 60_000,
        interval: 20,
      });
    }
  }

  async enterThroughout() {
    while (await this.prompt()) await this.answer('enter');
    return this.exit;
  }
}
