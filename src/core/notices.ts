import { lineAt } from '../syntax/text.ts';
import { textOf } from './files.ts';
import { isSettingsFile } from './hooks/settings.ts';
import { AGENTS, ancestorsOf, basename, CLAUDE, child, dirname, isWithin, ownerOf } from './paths.ts';
import { oldPins } from './pins.ts';
import type { Note } from './plan.ts';
import type { Run } from './run.ts';
import { codeLines, isScript, isTest } from './scripts/kinds.ts';
import { isTooling } from './sync/candidates.ts';

// What a migration affects but does not change. Each notice only arises where the repository has the thing.

type Notifier = (run: Run) => Note[];

const MARKDOWNLINT = ['.markdownlint', '.markdownlint-cli2'].flatMap((name) =>
  ['json', 'jsonc', 'yaml', 'yml', 'cjs', 'mjs'].map((extension) => `${name}.${extension}`),
);

const textIn = (run: Run, path: string): string | undefined => textOf(run.after.entry(path));
const claudeChanges = (run: Run): string[] =>
  [...run.changes.values()].filter(({ path, tracked }) => tracked && basename(path) === CLAUDE).map(({ path }) => path);

const markdownlint: Notifier = (run) => {
  const stub = claudeChanges(run).find((path) => textIn(run, path)?.startsWith('@'));
  const users = ['.markdownlintrc', ...MARKDOWNLINT, 'package.json', '.pre-commit-config.yaml'];
  const path =
    stub &&
    users.find((name) =>
      name.includes('markdownlint') ? run.after.entry(name) : textIn(run, name)?.includes('markdownlint'),
    );
  if (!path) return [];
  const config =
    users.map((name) => (name.includes('markdownlint') && textIn(run, name)) || '').join('\n') +
    (textIn(run, '.markdownlintignore') ?? '');
  const isSet = (rule: string, value: string): boolean =>
    new RegExp(`\\b(?:${rule})["']?\\s*:\\s*${value}`, 'i').test(config);
  const rule = 'MD041|first-line-h1|first-line-heading';
  if (config.includes(CLAUDE) || isSet(rule, 'false') || (isSet('default', 'false') && !isSet(rule, '(?:true|\\{)')))
    return [];
  const remedy = path.includes('cli2')
    ? 'Add "**/CLAUDE.md" to its "ignores".'
    : 'Add the line CLAUDE.md to .markdownlintignore.';
  return [
    {
      kind: 'markdownlint',
      path,
      line: 1,
      reason: `markdownlint's rule MD041 wants a heading on the first line, so it will fail on ${stub}.`,
      remedy,
    },
  ];
};

const LISTS: [isOne: RegExp, line: RegExp, what: string][] = [
  [/(?:^|\/)CODEOWNERS$/, /./, 'This CODEOWNERS entry'],
  [
    /(?:^|\/)(?:\.(?:npm|docker|vscode|helm|gcloud|Rbuild)ignore|MANIFEST\.in|\.gitattributes|[^/]*\.gemspec|pyproject\.toml|Cargo\.toml|setup\.cfg)$/,
    /./,
    'This packaging list',
  ],
  [/(?:^|\/)(?:package|jsr|deno)\.json$/, /^(?!\s*"[^"]*"\s*:\s*").*["/!]CLAUDE\.md"/, 'This packaging list'],
  [
    /\.ya?ml$/,
    /^\s*(?:-\s*|[\w-]+:\s*\[.{0,300})?["']?[\w!*/.-]{0,200}CLAUDE\.md["']?(?:\s*$|\s*[,\]])/,
    'This path filter',
  ],
];

const lists: Notifier = (run) => {
  const changed = claudeChanges(run);
  return run.snapshot.mentions.flatMap((path) => {
    const [, pattern, what] = LISTS.find(([isOne]) => isOne.test(path)) ?? [];
    const text = pattern && !isTest(path) && !run.scope.isPayload(dirname(path)) ? (textIn(run, path) ?? '') : '';
    const scope = /CODEOWNERS$|\.ya?ml$/.test(path) ? '.' : dirname(path);
    const lines = codeLines(text.replace(/^([ \t]*)\*/gm, '$1_*'));
    const naming = (name: string): typeof lines =>
      lines.filter(
        (code) => code.text.includes(name) && pattern?.test(code.text.slice(0, 1000).replaceAll(name, CLAUDE)),
      );
    const [found] = naming(CLAUDE);
    if (!found || naming(AGENTS).length > 0 || !changed.some((file) => isWithin(scope, file))) return [];
    return [
      {
        kind: 'list',
        path,
        line: found.line,
        reason: `${what} names CLAUDE.md but not AGENTS.md, which holds the rules.`,
        remedy: 'Add the same entry for AGENTS.md.',
      },
    ];
  });
};

/** Tooling that reads CLAUDE.md itself, such as a review bot, does not expand the import. */
const readers: Notifier = (run) => {
  const hadRules =
    run.changes.has(CLAUDE) && (run.changes.has(AGENTS) || textOf(run.follow(CLAUDE).entry) === textIn(run, AGENTS));
  return (hadRules ? run.snapshot.mentions : []).flatMap((path) => {
    const text = isScript(path) && isTooling(run, path) ? (textIn(run, path) ?? '') : '';
    const mayRead = !text.includes(AGENTS) && /\b(?:readFile|read_text|open\(|cat )/.test(text);
    const found = mayRead
      ? codeLines(text).find((code) => /(?:["'`]|\bcat \S{0,80}?)(?:\.\/)?CLAUDE\.md(?:["'`]|\s*$)/.test(code.text))
      : undefined;
    return found
      ? [
          {
            kind: 'reader',
            path,
            line: found.line,
            reason: 'This script appears to read CLAUDE.md, where it would find only the stub.',
            remedy: 'Have it read AGENTS.md.',
          },
        ]
      : [];
  });
};

const loadedHooks: Notifier = (run) =>
  (run.options.layout === 'native' ? run.snapshot.paths.filter(isSettingsFile) : []).flatMap((path) => {
    const text = textIn(run, path) ?? '';
    const at = text.indexOf('"InstructionsLoaded"');
    const reason =
      'On Claude Code 2.1.281 this InstructionsLoaded hook does not fire for an AGENTS.md that loads by itself; on 2.1.358 it does.';
    return at === -1
      ? []
      : [
          {
            kind: 'instructions-loaded',
            path,
            line: lineAt(text, at),
            reason,
            remedy: 'Use 2.1.358 or later, or the import layout.',
          },
        ];
  });

/** Prose is not rewritten, as only its author knows what it should say now. */
const staleMentions: Notifier = (run) =>
  [...run.changes.values()].flatMap(({ path, before, after }) => {
    const text = basename(path) === AGENTS && before?.kind === 'file' ? (textOf(after) ?? '') : '';
    const at = text.search(/\b(?:read|see|follow|from|in) \W{0,2}CLAUDE\.md/i);
    return at === -1
      ? []
      : [
          {
            kind: 'stale-mention',
            path,
            line: lineAt(text, at),
            reason: 'It still sends its reader to CLAUDE.md, whose rules are now in this file.',
            remedy: 'Reword that line.',
          },
        ];
  });

const MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml', 'go.mod', 'pom.xml', 'Gemfile'];

/** `docs/agents.md` is a doc; beside a manifest or an instruction file, the name was meant for an agent. */
const letterCase: Notifier = (run) =>
  run.snapshot.paths.flatMap((path) => {
    const proper = [AGENTS, CLAUDE].find(
      (name) => name !== basename(path) && name.toLowerCase() === basename(path).toLowerCase(),
    );
    const folder = ownerOf(path);
    if (!proper || path.includes('.claude/rules/') || run.scope.isPayload(folder) || !run.scope.isWithinLimits(folder))
      return [];
    const isDocs = [...ancestorsOf(folder), folder].some((outer) =>
      /^(?:docs?|website|content)$/.test(basename(outer)),
    );
    const isHome =
      folder === '.' ||
      run.folders.includes(folder) ||
      (!isDocs && MANIFESTS.some((name) => run.after.entry(child(folder, name))));
    if (!isHome || run.left.some((note) => note.path === path)) return [];
    return [
      {
        kind: 'letter-case',
        path,
        reason: `On a case-sensitive disk no agent reads it: the name must be ${proper}.`,
        remedy: 'If it holds rules, rename it with `git mv`, then run this again.',
      },
    ];
  });

const sparse: Notifier = ({ snapshot }) =>
  snapshot.isSparse
    ? [
        {
          kind: 'sparse',
          path: '.',
          reason: 'This is a sparse checkout, so scripts and links outside it were not searched.',
          remedy: 'Run `migrate-agents-md --check` in a full checkout too.',
        },
      ]
    : [];

const pins: Notifier = (run) => oldPins(run.snapshot, (path) => run.scope.isPayload(dirname(path)));

export function noticesOf(run: Run): Note[] {
  const notifiers =
    run.changes.size > 0
      ? [markdownlint, lists, readers, loadedHooks, staleMentions, pins, sparse, letterCase]
      : [pins, letterCase];
  return notifiers.flatMap((notifier) => notifier(run));
}
