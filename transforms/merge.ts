import { type Allowance, codexAllowance } from '../src/core/codex-room.ts';
import { type Document, type Draft, parsing, type SharedRules } from '../src/core/draft.ts';
import { textOf } from '../src/core/files.ts';
import type { Surroundings } from '../src/core/merge/claude-only.ts';
import { type MergeResult, mergeDocuments } from '../src/core/merge/merge.ts';
import { AGENTS, child, dirname, resolve } from '../src/core/paths.ts';
import { LeftForYou, type Problem } from '../src/core/plan.ts';
import { towardsAgents } from '../src/core/pointers/apply.ts';
import { type Answer, questionOf } from '../src/core/questions.ts';
import { rebase } from '../src/core/rebase.ts';
import type { Run } from '../src/core/run.ts';
import type { Transform } from '../src/core/transform.ts';
import { importsOfText } from '../src/syntax/imports.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { lineAt, trimEndOf, withoutBom } from '../src/syntax/text.ts';

const ALONE: Problem = {
  id: 'claude-alone',
  transform: 'merge',
  found: 'The rules are only in CLAUDE.md',
  why: 'Agents that read AGENTS.md get none of them.',
  action: 'They move to AGENTS.md, and CLAUDE.md imports it.',
};

const COPY: Problem = {
  id: 'copy',
  transform: 'merge',
  found: 'CLAUDE.md repeats AGENTS.md',
  why: 'Two copies drift apart, and each agent reads only one.',
  action: 'The repeated text gives way to an import.',
};

const DIVERGED: Problem = {
  id: 'diverged',
  transform: 'merge',
  found: 'CLAUDE.md and AGENTS.md hold different rules',
  why: 'Each agent reads one of them and misses the rest.',
  action: 'The rules are merged into AGENTS.md, and CLAUDE.md imports it.',
};

function surroundingsOf(run: Run, draft: Draft, source: Document, base: string, hasAgents: boolean): Surroundings {
  const exists = (path: string): boolean => run.follow(path).entry?.kind === 'file';
  return {
    isFile: (target: string): boolean => exists(resolve(base, trimEndOf(target, '.,:;!?)]'))),
    isCommand: (name: string): boolean =>
      [draft.folder, '.'].some((folder) =>
        [`commands/${name.replaceAll(':', '/')}.md`, `skills/${name}/SKILL.md`].some((path) =>
          exists(child(folder, `.claude/${path}`)),
        ),
      ),
    towardsAgents: hasAgents ? towardsAgents(draft, source.path) : undefined,
  };
}

/** A nested file that casts the reader as a named product is a prompt that the repository ships. */
function refuseProductPrompt(run: Run, { folder }: Draft, { path, text }: Document): void {
  const opening = /^You are (?:an? |the )?[A-Z][\w-]+,? (?:[\w ]{0,30} )?(?:agent|assistant|bot)\b.*/m.exec(
    withoutBom(text).slice(0, 300),
  );
  if (!opening || folder === '.' || run.scope.isRequestedPayload(folder)) return;
  if (/cod(?:e|ing)|develop|engineer|program|repo|package|project|expert|review/i.test(opening[0])) return;
  throw new LeftForYou({
    kind: 'product-prompt',
    path,
    line: lineAt(text, opening.index),
    reason: 'It reads like a prompt that this repository ships, not like rules for working on it.',
    remedy: `If it does hold rules, run again with --include-payload ${folder}.`,
  });
}

function nothingToShare(source: Document, result: MergeResult): LeftForYou {
  const { path, text } = source;
  const [imported] = importsOfText(text);
  if (result.overflowLine)
    return new LeftForYou({
      kind: 'codex-limit',
      path,
      reason: "As an AGENTS.md, it would push the rules of this or another folder past Codex's 32 KiB.",
      remedy: 'Shorten it or the AGENTS.md files above it.',
    });
  if (!imported)
    return new LeftForYou({
      kind: 'claude-only',
      path,
      reason: 'All of it is meant for Claude Code, and there is no AGENTS.md beside it.',
      remedy: 'If other agents need some of it, move that to an AGENTS.md and run this again.',
    });
  return new LeftForYou({
    kind: 'third-file',
    path,
    line: lineAt(text, imported.start),
    reason: `It only imports ${imported.target}, and there is no AGENTS.md beside it.`,
    remedy: `Move the rules to AGENTS.md, or link AGENTS.md to ${imported.target}, then run this again.`,
  });
}

/** The line of a file at which some text of it stood before any transform changed it. */
function originalLine(run: Run, path: string, text: string): number | undefined {
  const entry = run.snapshot.files.entry(path);
  const original = entry?.kind === 'file' ? entry.text : '';
  const at = original.indexOf(text.split('\n', 1)[0] ?? '');
  return at === -1 ? undefined : lineAt(original, at);
}

function holdsEveryRule(rest: string, source: string): boolean {
  const count = (text: string): number =>
    parseMarkdown(text).blocks.filter(({ kind }) => kind !== 'heading' && kind !== 'rule').length;
  return count(rest) >= count(source);
}

function mergeInto(run: Run, draft: Draft, shared: SharedRules, source: Document, maxBytes?: Allowance): MergeResult {
  const { path } = source;
  const base = dirname(shared.linksTo ?? shared.path);
  const hasAgents = shared.text.trim() !== '';
  const claude = rebase(source.text, source.base ?? dirname(path), base, run.snapshot.files);
  const isUntouched = textOf(run.snapshot.files.entry(path)) === claude;
  let conflicts = 0;
  let result = mergeDocuments({
    agents: shared.text,
    claude,
    surroundings: surroundingsOf(run, draft, source, base, hasAgents),
    room: () =>
      shared.linksTo || !maxBytes ? 0 : Math.max(0, maxBytes(draft.folder) - Buffer.byteLength(shared.text)),
    decide(texts: string[], line: number): Answer {
      conflicts += 1;
      const place = { path, line: isUntouched ? line : originalLine(run, path, texts[1] ?? '') };
      // A third file is never edited, so there is nothing to choose.
      const answer: Answer = shared.linksTo
        ? { choice: 'below' }
        : run.ask(questionOf('conflict', place, texts), draft.questions);
      if (answer.choice === 'below') {
        const reason =
          "In conflict with a near-equal rule in AGENTS.md. AGENTS.md stays as it is, and CLAUDE.md's version stays below the import.";
        draft.notices.push({
          kind: 'conflict',
          ...place,
          reason,
          remedy: 'Claude Code reads both versions: delete the wrong one.',
        });
      }
      return answer;
    },
  });

  // What an earlier run left below the import for want of room does not creep over, a block with each run.
  if (draft.works && result.overflowLine && maxBytes) return mergeInto(run, draft, shared, source);

  // A stub that would give nothing up stays as it is, with its title and the bullets that only frame its rules.
  const isStub = draft.works && textOf(run.snapshot.files.entry(path))?.startsWith('@');
  if (isStub && holdsEveryRule(result.rest, claude) && Object.values(result.declined).flat().length === 0)
    result = { ...result, agents: shared.text, rest: claude, duplicates: 0, boilerplate: [] };

  const drop = (from: string, texts: string[], because: 'workaround' | 'answer'): void => {
    for (const text of texts) draft.dropped.push({ path: from, text, because });
  };
  drop(path, result.boilerplate, 'workaround');
  drop(path, result.declined.claude, 'answer');
  drop(shared.path, result.declined.agents, 'answer');
  if (result.overflowLine && result.agents !== '') {
    const line = originalLine(run, path, claude.split('\n')[result.overflowLine - 1] ?? '');
    const why = shared.linksTo
      ? `AGENTS.md is a link to ${shared.linksTo}, which is never edited`
      : 'Codex reads only 32 KiB of AGENTS.md files';
    const remedy = shared.linksTo
      ? `Move it to ${shared.linksTo} by hand.`
      : 'Shorten the rules, or move some to the folders that they concern.';
    draft.notices.push({
      kind: shared.linksTo ? 'third-file' : 'codex-limit',
      path,
      line,
      reason: `New text from here on stays below the import, where only Claude Code reads it: ${why}.`,
      remedy,
    });
  }
  if (result.agents !== shared.text || conflicts > 0)
    draft.findings.push({ problem: hasAgents ? DIVERGED : ALONE, path });
  else if (result.duplicates > 0) draft.findings.push({ problem: COPY, path });
  return result;
}

/** With --layout, the next run merges what stays again, now without its neighbours. It must find nothing new. */
function settleRest(run: Run, draft: Draft, shared: SharedRules, source: Document, maxBytes: Allowance): void {
  while (source.text.trim() !== '') {
    const trial: Draft = { ...draft, findings: [], notices: [], questions: [], dropped: [] };
    const { agents, rest } = mergeInto(run, trial, shared, source, maxBytes);
    if (holdsEveryRule(rest, source.text)) return;
    draft.dropped.push(...trial.dropped);
    draft.notices = [...draft.notices.filter(({ path }) => path !== source.path), ...trial.notices];
    [shared.text, source.text] = [agents, rest];
  }
}

/** Moves the rules of CLAUDE.md to AGENTS.md; what only Claude Code can use stays for below the import. */
export const merge: Transform = {
  id: 'merge',
  start(run: Run) {
    const allowance = codexAllowance(run);
    return {
      folder(draft: Draft): void {
        const sources = draft.claude.filter(({ text }) => text.trim() !== '');
        const [first] = sources;
        if (!first) return;
        if (draft.isPrivate) {
          const isForgotten = draft.shared.length === 0 && run.snapshot.tracking(first.path) === 'untracked';
          if (isForgotten)
            throw new LeftForYou({
              kind: 'untracked',
              path: first.path,
              reason: 'Git does not track it, and untracked text is never committed.',
              remedy: 'Commit it, then run this again.',
            });
          return;
        }
        if (draft.shared.length === 0) refuseProductPrompt(run, draft, first);
        const shared = draft.shared[0] ?? { path: child(draft.folder, AGENTS), text: '' };
        let last: MergeResult | undefined;
        for (const source of sources) {
          if (source.text === shared.text && dirname(source.path) === dirname(shared.path)) {
            draft.findings.push({ problem: COPY, path: source.path });
            source.text = '';
            continue;
          }
          parsing(shared.path, () => importsOfText(shared.text));
          last = parsing(source.path, () => mergeInto(run, draft, shared, source, allowance));
          shared.text = last.agents;
          source.text = last.rest;
          source.base = dirname(shared.linksTo ?? shared.path);
          if (run.options.layout && shared.text !== '' && !last.overflowLine)
            settleRest(run, draft, shared, source, allowance);
        }
        if (last && shared.text.trim() === '') throw nothingToShare(first, last);
        draft.shared[0] = shared;
      },
    };
  },
};
