import { memoize } from '../src/core/collections.ts';
import { textOf } from '../src/core/files.ts';
import {
  AGENTS,
  basename,
  CLAUDE,
  CLAUDE_RULES,
  child,
  DOT_AGENTS,
  dirname,
  isWithin,
  ownerOf,
  relative,
  resolve,
} from '../src/core/paths.ts';
import type { Problem } from '../src/core/plan.ts';
import type { Run } from '../src/core/run.ts';
import { isDoc, isTest } from '../src/core/scripts/kinds.ts';
import { isOtherAgentsFile } from '../src/core/sync/judge.ts';
import type { Transform } from '../src/core/transform.ts';
import { anchorsOf } from '../src/syntax/anchors.ts';
import { importsOf } from '../src/syntax/imports.ts';
import { fileLinksOf } from '../src/syntax/links.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { type Edit, lineAt, splice, UnparsableError } from '../src/syntax/text.ts';

const LINK: Problem = {
  id: 'link-to-moved-text',
  transform: 'doc-link',
  found: 'A link leads to text that leaves CLAUDE.md',
  why: 'Its readers would find only the stub.',
  action: 'It points at AGENTS.md.',
};

const OTHER_AGENT: Problem = {
  id: 'other-agent',
  transform: 'doc-link',
  found: "Another agent's file leads to CLAUDE.md",
  why: 'That agent would find the stub, or nothing, in place of the rules.',
  action: 'It leads to AGENTS.md.',
};

const HISTORY =
  /(?:^|\/)(?:change[-_]?(?:log|s)|history|news|releases?(?:[-_]notes)?)(?:[-_.][^/]*)?$|(?:^|\/)(?:\.changeset|changelogs?(?:\.d)?)\//i;
const NAMED_IN_PROSE = /(?<![\w/.@-])(?:[\w.-]{1,80}\/){0,20}CLAUDE\.md/g;

/** Where the text of a CLAUDE.md has gone. */
interface Move {
  /** The file that has a section now; the rules as a whole where there is no anchor. */
  homeOf(anchor: string): string;
  isDeleted: boolean;
}

function moveOf(run: Run, path: string): Move | undefined {
  const change = run.changes.get(path);
  if (basename(path) !== CLAUDE || !change?.before || !change.tracked) return undefined;
  const folder = ownerOf(path);
  const shared = [AGENTS, DOT_AGENTS].map((name) => child(folder, name)).find((other) => run.after.entry(other));
  if (!shared) return undefined;
  const anchors = memoize((file: string) => anchorsOf(textOf(run.follow(file, run.after).entry) ?? ''));
  const candidates = [path, child(folder, CLAUDE), child(folder, CLAUDE_RULES)].filter(
    (file) => run.after.entry(file)?.kind === 'file',
  );
  const homeOf = (anchor: string): string =>
    anchors(shared).has(anchor) ? shared : (candidates.find((file) => anchors(file).has(anchor)) ?? shared);
  return { homeOf, isDeleted: !run.after.entry(path) };
}

function lineAround(text: string, offset: number): string {
  return (
    (text
      .slice(Math.max(0, offset - 300), offset)
      .split('\n')
      .at(-1) ?? '') + text.slice(offset, offset + 300).split('\n', 1)[0]
  );
}

function decoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text;
}

function retarget(run: Run, path: string, text: string, moved: (path: string) => Move | undefined): Edit[] {
  const folder = dirname(path);
  const document = parseMarkdown(text);
  const targetOf = (written: string): string =>
    resolve(written.startsWith('/') ? '.' : folder, decoded(written).replace(/^\/+/, ''));
  /** Only the end of a path changes, so the rest stays as its author wrote it. */
  const respelled = (written: string, from: string, to: string): string => {
    const tail = relative(ownerOf(from), from);
    return written.endsWith(tail) ? written.slice(0, -tail.length) + relative(ownerOf(from), to) : relative(folder, to);
  };
  const edits: Edit[] = [];
  for (const { path: written, anchor, start, end } of fileLinksOf(document)) {
    const target = targetOf(written);
    const move = moved(target);
    const home = move?.homeOf(decoded(anchor).toLowerCase());
    // In AGENTS.md, or beside its name, a plain link to CLAUDE.md is about that file.
    const isAboutFile =
      anchor === '' && !move?.isDeleted && (home === path || lineAround(text, start).includes(AGENTS));
    if (!home || home === target || isAboutFile) continue;
    edits.push({ start, end, text: home === path && anchor !== '' ? '' : respelled(written, target, home) });
    const label = /\[([^[\]\n]{0,200})\]\(<?$/.exec(text.slice(Math.max(0, start - 210), start));
    if (label?.[1]?.includes(CLAUDE))
      edits.push({
        start: start - label[0].length,
        end: start,
        text: label[0].replace(/(?:\.claude\/)?CLAUDE\.md/, relative(ownerOf(target), home)),
      });
    if (/^claudemd$/i.test(anchor)) edits.push({ start: end + 1, end: end + 1 + anchor.length, text: 'agentsmd' });
  }
  const isAgents = isOtherAgentsFile(path);
  const imports = isAgents || basename(path) === CLAUDE ? importsOf(document) : [];
  for (const { target: written, start } of imports) {
    const target = targetOf(written);
    const move = moved(target);
    if (move?.isDeleted)
      edits.push({
        start: start + 1,
        end: start + 1 + written.length,
        text: respelled(written, target, move.homeOf('')),
      });
  }
  if (!isAgents) return edits;
  for (const { 0: written, index } of text.matchAll(NAMED_IN_PROSE)) {
    const target = [targetOf(written), resolve('.', written)].find((candidate) => moved(candidate));
    const line = lineAround(text, index);
    const isTaken =
      /^[`*]{0,3}\]\(/.test(text.slice(index + written.length, index + written.length + 5)) ||
      /\]\(<?$|\]: ?$|=["']$/.test(text.slice(Math.max(0, index - 3), index));
    if (target && !isTaken && !line.includes(AGENTS) && !/claude code/i.test(line) && run.snapshot.files.entry(target))
      edits.push({
        start: index,
        end: index + written.length,
        text: respelled(written, target, moved(target)?.homeOf('') ?? target),
      });
  }
  return edits;
}

function rewriteDocs(run: Run, moved: (path: string) => Move | undefined): void {
  const { mentions, paths } = run.snapshot;
  for (const path of new Set([...mentions, ...paths, ...run.changes.keys()])) {
    const entry = run.after.entry(path);
    const isRules = [AGENTS, CLAUDE].includes(basename(path));
    if (
      entry?.kind !== 'file' ||
      !entry.text.includes(CLAUDE) ||
      !(/\.(?:mdx?|mdc|markdown)$/i.test(path) || isOtherAgentsFile(path))
    )
      continue;
    if (
      HISTORY.test(path) ||
      (!isOtherAgentsFile(path) && run.scope.isPayload(ownerOf(path).replace(/(?:^|\/)\.claude\/.*/, '') || '.')) ||
      (!isDoc(path) && isTest(path))
    )
      continue;
    if (
      !(run.changes.get(path)?.tracked ?? run.snapshot.tracking(path) === 'tracked') ||
      (isRules && run.held.has(ownerOf(path)))
    )
      continue;
    try {
      const edits = retarget(run, path, entry.text, moved);
      const [first] = edits;
      if (!first) continue;
      const place = { path, line: lineAt(entry.text, first.start) };
      if (!run.isEnabled('doc-link') || !isWithin(run.options.dir, path)) {
        run.notices.push({
          kind: 'stale-link',
          ...place,
          reason: 'It leads to text that leaves CLAUDE.md, and this run does not change it.',
          remedy: 'Point it at AGENTS.md.',
        });
        continue;
      }
      run.write(path, splice(entry.text, edits));
      run.findings.push({ problem: isOtherAgentsFile(path) ? OTHER_AGENT : LINK, ...place });
    } catch (error) {
      if (!(error instanceof UnparsableError)) throw error;
      run.left.push({
        kind: 'unparsable',
        path,
        reason: `Its links were not checked: ${error.message}.`,
        remedy: 'Point those to CLAUDE.md at AGENTS.md.',
      });
    }
  }
}

/** A symbolic link to a CLAUDE.md becomes a file that names AGENTS.md, unless its reader expands the stub's import. */
function rewriteLinks(run: Run, moved: (path: string) => Move | undefined): void {
  for (const path of run.snapshot.links) {
    const entry = run.after.entry(path);
    if (
      entry?.kind !== 'link' ||
      [AGENTS, CLAUDE].includes(basename(path)) ||
      (run.scope.isPayload(dirname(path)) && !isOtherAgentsFile(path))
    )
      continue;
    const target = resolve(dirname(path), entry.target);
    const move = moved(target);
    const expandsImports = basename(path) === 'GEMINI.md';
    if (!move || (expandsImports && !move.isDeleted && dirname(path) === dirname(target))) continue;
    const rules = relative(dirname(path), move.homeOf(''));
    const relink = `ln -sf ${rules} ${path}`;
    if (!isOtherAgentsFile(path) || !run.isEnabled('doc-link')) {
      run.notices.push({
        kind: 'stale-link',
        path,
        reason: `It is a link to ${target}, which no longer holds the rules.`,
        remedy: `Run \`${relink}\`.`,
      });
      continue;
    }
    run.write(
      path,
      expandsImports
        ? `@${rules.startsWith('.') ? '' : './'}${rules}\n`
        : `Read and follow [AGENTS.md](${rules}); it holds the rules for this project.\n`,
    );
    run.findings.push({ problem: OTHER_AGENT, path });
    if (!expandsImports)
      run.notices.push({
        kind: 'other-agent',
        path,
        reason: 'It was a link to CLAUDE.md, and now sends its reader to AGENTS.md.',
        remedy: `If that agent does not read AGENTS.md by itself, run \`${relink}\`.`,
      });
  }
}

/** Links, and other agents' files, that lead to text which leaves CLAUDE.md. */
export const docLink: Transform = {
  id: 'doc-link',
  start: (run: Run) => ({
    finish(): void {
      if (run.changes.size === 0) return;
      const moved = memoize((path: string) => moveOf(run, path));
      rewriteDocs(run, moved);
      rewriteLinks(run, moved);
    },
  }),
};
