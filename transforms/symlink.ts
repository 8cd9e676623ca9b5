import { type Draft, parsing } from '../src/core/draft.ts';
import { inRepository, type Resolved } from '../src/core/files.ts';
import {
  AGENTS,
  CLAUDE,
  child,
  DOT_AGENTS,
  DOT_CLAUDE,
  dirname,
  isOutside,
  relative,
  resolve,
} from '../src/core/paths.ts';
import { LeftForYou, type Problem } from '../src/core/plan.ts';
import { dropPointers, towardsAgents } from '../src/core/pointers/apply.ts';
import { neutralised } from '../src/core/pointers/banner.ts';
import { rebase } from '../src/core/rebase.ts';
import type { Run } from '../src/core/run.ts';
import type { Transform } from '../src/core/transform.ts';
import { importLine } from '../src/syntax/imports.ts';
import { withoutBom } from '../src/syntax/text.ts';

const LINK: Problem = {
  id: 'claude-is-link',
  transform: 'symlink',
  found: 'CLAUDE.md is a symbolic link',
  why: 'Where git checks links out as text, as on Windows, the rules become one word.',
  action: 'The link becomes a file that imports the rules.',
};

const BROKEN_LINK: Problem = {
  id: 'claude-is-broken-link',
  transform: 'symlink',
  found: 'CLAUDE.md is a link that does not work',
  why: 'It dangles or has become plain text, so Claude Code gets no rules from it.',
  action: 'It becomes a file that imports AGENTS.md.',
};

const REVERSED_LINK: Problem = {
  id: 'agents-is-link',
  transform: 'symlink',
  found: 'AGENTS.md is a symbolic link to CLAUDE.md',
  why: 'Where git checks links out as text, as on Windows, other agents get one word.',
  action: 'The rules move to AGENTS.md, and CLAUDE.md imports it.',
};

const MAX_HOPS = 8;

interface Destination extends Resolved {
  /** Every link on the way, the first included. */
  via: string[];
  /** Some link on the way is only text in this checkout. */
  isText: boolean;
}

/** A link's target, also where the link was checked out, or committed, as a file that holds nothing else. */
function targetOf(run: Run, path: string): string | undefined {
  const entry = run.snapshot.files.entry(path);
  if (entry?.kind === 'link') return entry.target;
  const text = entry?.kind === 'file' && entry.text.length < 200 ? withoutBom(entry.text).trim() : '';
  return /^(?:\.{1,2}\/|\.claude\/)*(?:AGENTS|CLAUDE)\.md$/.test(text) ? text : undefined;
}

function destinationOf(run: Run, link: string): Destination {
  const { files, root } = run.snapshot;
  const via: string[] = [];
  let path = link;
  for (let target = targetOf(run, path); target !== undefined && via.length < MAX_HOPS; target = targetOf(run, path)) {
    via.push(path);
    path = inRepository(root, resolve(dirname(path), target));
  }
  const isText = via.map((hop) => files.entry(hop)).some((entry) => entry?.kind !== 'link' || entry.asText);
  const entry = files.entry(path);
  return { ...(entry || isOutside(path) ? { path, entry } : run.follow(path)), via, isText };
}

function unexplained(run: Run, link: string, { path, entry, via }: Destination): LeftForYou {
  const target = JSON.stringify(targetOf(run, link)?.slice(0, 60));
  let reason = `It is a link to ${target}, which does not exist.`;
  if (via.length === MAX_HOPS || entry?.kind === 'link') reason = 'It is part of a loop of links.';
  else if (entry && isOutside(path)) reason = `It is a link to ${target}, outside the repository.`;
  else if (entry)
    reason = `It is a link to ${target}, which cannot be read: ${entry.kind === 'unreadable' ? entry.reason : 'it is a folder'}.`;
  return new LeftForYou({
    kind: 'odd-link',
    path: link,
    reason,
    remedy: 'Replace the link with a file that holds the rules, then run this again.',
  });
}

/** Codex has been reading all of this text through the link, so all of it goes to AGENTS.md. */
function reverse(run: Run, draft: Draft, link: string, source: string): void {
  const document = draft.claude.find(({ path }) => path === source);
  if (!document || draft.isPrivate) {
    const reason = `It is a link to ${source}, which git does not track, and private text is never committed.`;
    throw new LeftForYou({ kind: 'private', path: link, reason, remedy: `Commit ${source}, then run this again.` });
  }
  dropPointers(draft, document, towardsAgents(draft, source), 'import');
  const { text, replaced } = parsing(source, () => neutralised(document.text));
  for (const old of replaced) draft.dropped.push({ path: source, text: old, because: 'workaround' });
  draft.shared.push({ path: link, text: rebase(text, dirname(source), dirname(link), run.snapshot.files) });
  draft.claude = draft.claude.filter((other) => other !== document);
  draft.findings.push({ problem: REVERSED_LINK, path: link });
}

function followAgentsLink(run: Run, draft: Draft, link: string): void {
  const destination = destinationOf(run, link);
  const { path, entry, via } = destination;
  const claudePaths = [CLAUDE, DOT_CLAUDE].map((name) => child(draft.folder, name));
  if (entry?.kind !== 'file') {
    const isMistyped = !entry && /^[^\n]*CLAUDE\.md\s*$/i.test(targetOf(run, link) ?? '');
    const [source] = draft.claude;
    if (!isMistyped || !source) throw unexplained(run, link, destination);
    reverse(run, draft, link, source.path);
  } else if (claudePaths.includes(path)) reverse(run, draft, link, path);
  else if (via.some((hop) => claudePaths.includes(hop)) || run.snapshot.files.entry(link)?.kind !== 'link') {
    const reason = `It only reaches ${path} through CLAUDE.md, which is to import it.`;
    throw new LeftForYou({
      kind: 'odd-link',
      path: link,
      reason,
      remedy: `Link it straight to ${path}, then run this again.`,
    });
  } else if (!draft.shared.some((shared) => (shared.linksTo ?? shared.path) === path)) {
    draft.shared.push({ path: link, text: entry.text, linksTo: path });
  }
}

function followClaudeLink(run: Run, draft: Draft, link: string): void {
  const destination = destinationOf(run, link);
  const { path, entry, isText } = destination;
  const leadsToRules =
    draft.shared.some((shared) => shared.path === path || shared.linksTo === path) || draft.replaced.includes(path);
  const isMistyped = !entry && draft.shared.length > 0 && /^[^\n]*AGENTS\.md\s*$/i.test(targetOf(run, link) ?? '');
  if (!isMistyped && entry?.kind !== 'file') throw unexplained(run, link, destination);
  if (!isMistyped && !leadsToRules) {
    if (draft.shared.length === 0) {
      const reason = `It is a link to ${path}, and there is no AGENTS.md beside it.`;
      throw new LeftForYou({
        kind: 'third-file',
        path: link,
        reason,
        remedy: `Link AGENTS.md to ${path} too, or move the rules there, then run this again.`,
      });
    }
    draft.claude.push({ path: link, text: `${importLine(relative(dirname(link), path))}\n` });
  }
  // Beside a working stub, `.claude/CLAUDE.md` is the link of the linked layout.
  if (!draft.works) draft.findings.push({ problem: isMistyped || isText ? BROKEN_LINK : LINK, path: link });
}

/** Links between the instruction files or to a third file, working or not. */
export const symlink: Transform = {
  id: 'symlink',
  start: (run: Run) => ({
    folder(draft: Draft): void {
      const isLink = (path: string): boolean => targetOf(run, path) !== undefined;
      for (const { path, text } of [...draft.shared, ...draft.claude].filter((document) => isLink(document.path))) {
        draft.dropped.push({ path, text: withoutBom(text).trim(), because: 'workaround' });
      }
      draft.shared = draft.shared.filter(({ path }) => !isLink(path));
      draft.claude = draft.claude.filter(({ path }) => !isLink(path));
      const agentsPaths = [AGENTS, DOT_AGENTS].map((name) => child(draft.folder, name));
      for (const path of agentsPaths.filter(isLink)) followAgentsLink(run, draft, path);
      draft.shared.sort((a, b) => agentsPaths.indexOf(a.path) - agentsPaths.indexOf(b.path));
      for (const path of draft.replaced.filter(isLink)) followClaudeLink(run, draft, path);

      const overwritten = draft.shared.find(
        ({ text }) =>
          /^\s*(?:@(?:\.\/)?AGENTS\.md\s*)?$/.test(text) &&
          (text.trim() !== '' || draft.findings.some(({ problem }) => problem === REVERSED_LINK)),
      );
      if (overwritten) {
        const reason = 'It holds no rules, at most an import of itself. Writing a stub through a link does that.';
        throw new LeftForYou({
          kind: 'no-rules',
          path: overwritten.path,
          reason,
          remedy: 'Restore the rules from `git log -p`, then run this again.',
        });
      }
    },
  }),
};
