import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../../fixtures', import.meta.url));

function filesOf(section = '') {
  const [tracked, untracked] = [{}, {}];
  const [, ...parts] = section.split(/^-- (.+) --\n/m);
  for (let at = 0; at < parts.length; at += 2) {
    const [, name, target, mark] = /^(.+?)(?: -> (.+?))?(?: \((deleted|untracked)\))?$/.exec(parts[at]);
    (mark === 'untracked' ? untracked : tracked)[name] =
      mark === 'deleted' ? null : target ? { link: target } : parts[at + 1];
  }
  return { tracked, untracked };
}

/** The cases under fixtures/. docs/contributing.md describes their format. */
export function fixtures() {
  const names = fs.readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.txt'));
  return names.sort().map((name) => {
    const [head, after] = fs.readFileSync(join(FOLDER, name), 'utf8').split(/^== after ==\n/m);
    const field = (key) =>
      [...head.split(/^-- /m)[0].matchAll(new RegExp(`^${key}: (.*)`, 'gm'))].map(([, value]) => value);
    const { tracked, untracked } = filesOf(head);
    const expected = Object.fromEntries(
      Object.entries({ ...tracked, ...untracked, ...filesOf(after).tracked }).filter(([, value]) => value !== null),
    );
    const [args = '', run] = [field('args')[0], field('run')[0]];
    return {
      name: name.slice(0, -4),
      tracked,
      untracked,
      expected,
      args: args.split(' ').filter(Boolean),
      says: field('says'),
      omits: field('omits'),
      run,
      prints: field('prints'),
    };
  });
}
