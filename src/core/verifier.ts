import { visibleText } from '../syntax/imports.ts';
import { type Files, textOf } from './files.ts';
import { AGENTS, CLAUDE, child, DOT_AGENTS, DOT_CLAUDE } from './paths.ts';
import type { Change, Dropped, Place } from './plan.ts';
import { type Rule, RuleIndex, readRules } from './rule-index.ts';

export interface Fault extends Place {
  reason: string;
}

/** One folder's part of a plan. */
export interface Proposal {
  folder: string;
  before: Files;
  after: Files;
  changes: readonly Change[];
  dropped: readonly Dropped[];
  /** The real paths of the files that Claude Code gets from this folder. */
  loadedBy(files: Files): string[];
  /** The real path and text behind a path. */
  open(path: string, files: Files): { path: string; text: string | undefined };
}

const NAMES_A_FILE = /(?:AGENTS|CLAUDE)\.md|\.ai\/code/i;

/** A workaround names one of the files or shares a line with the name; the rest may only be headings and rules. */
function isPlausibleWorkaround(text: string, source: string): boolean {
  if (text.length > 800) return false;
  if (NAMES_A_FILE.test(text) || /^#{1,6}\s[^\n]*$|^[^\n]*\n\s*[=-]+$|^[-*_\s]+$/.test(text)) return true;
  return source.split('\n').some((line) => line.includes(text) && NAMES_A_FILE.test(line));
}

/** A text without what the plan says it drops. Line numbers stay as they were. */
export function withoutDropped(source: string, dropped: readonly Dropped[]): string {
  let text = source.replaceAll('\r\n', '\n');
  for (const drop of dropped) {
    const gone = drop.text.replaceAll('\r\n', '\n');
    text = text.replace(gone, () => '\n'.repeat(gone.split('\n').length - 1));
  }
  return text;
}

/** The rules of a source that none of some texts holds under the same heading. */
function missingFrom(kept: string[], source: string): Rule[] {
  const rules = readRules(source);
  if (rules.length === 0) return [];
  const present = ([] as Rule[]).concat(...kept.map(readRules));
  // A line that stands word for word needs no closer look.
  const verbatim = new Map<string, Rule>();
  for (const rule of present) if (rule.written.length === 1) verbatim.set(rule.firstLine, rule);
  const isVerbatim = ({ written, firstLine, headings }: Rule): boolean => {
    const twin = written.length === 1 ? verbatim.get(firstLine) : undefined;
    return twin !== undefined && twin.headings.at(-1) === headings.at(-1);
  };
  const index = new RuleIndex(present);
  return rules.filter((rule) => !isVerbatim(rule) && !index.has(rule, true));
}

/** The rules of a source that end up in a comment or in front matter, which Claude Code does not send. */
function hiddenIn(kept: string[], source: string): Rule[] {
  const visible = kept.map(visibleText);
  if (visible.every((text, at) => text === kept[at])) return [];
  const [before, after] = [[visibleText(source)], visible].map((texts) => new RuleIndex(texts.flatMap(readRules)));
  return readRules(source).filter((rule) => !rule.firstLine.startsWith('<') && before?.has(rule) && !after?.has(rule));
}

/** Checks a folder's plan against its files alone, and gives the first thing that it would lose. */
export function verifyFolder(proposal: Proposal): Fault | undefined {
  const { folder, before, after, changes, dropped, open } = proposal;
  const textsOf = (paths: string[], files: Files): string[] => paths.flatMap((path) => open(path, files).text ?? []);

  for (const { path, text, because } of dropped) {
    if (because === 'workaround' && !isPlausibleWorkaround(text, open(path, before).text ?? '')) {
      return { path, reason: `the plan drops ${JSON.stringify(text.slice(0, 60))}, which is no workaround` };
    }
  }

  const firstLoss = (path: string, kept: string[], reader: string): Fault | undefined => {
    const source = open(path, before);
    // A link that is checked out as text holds no rules.
    if (source.text === undefined || before.entry(source.path)?.kind === 'link' || kept.includes(source.text))
      return undefined;
    const drops = dropped.filter((drop) => drop.path === source.path);
    const text = withoutDropped(source.text, drops);
    const declined = new RuleIndex(
      dropped.filter(({ because }) => because === 'answer').flatMap(({ text }) => readRules(text)),
    );
    const lost = [...missingFrom(kept, text), ...hiddenIn(kept, text)].find((rule) => !declined.has(rule));
    return (
      lost && {
        path: source.path,
        line: lost.line,
        reason: `${JSON.stringify(lost.firstLine.slice(0, 60))} would not reach ${reader}`,
      }
    );
  };

  const comments = changes
    .flatMap((change) => textOf(change.after) ?? [])
    .filter((text) => visibleText(text).trim() === '');
  const forClaude = [...textsOf(proposal.loadedBy(after), after), ...comments];
  const names = before.entry(child(folder, '.claude')) ? [AGENTS, DOT_AGENTS, CLAUDE, DOT_CLAUDE] : [AGENTS, CLAUDE];
  const own = [...names.map((name) => child(folder, name)), ...changes.map(({ path }) => path)].filter(
    (path) => before.entry(path) || path.includes('.claude/'),
  );
  for (const path of new Set([...own.map((file) => open(file, before).path), ...proposal.loadedBy(before)])) {
    const fault = firstLoss(path, forClaude, 'Claude Code');
    if (fault) return fault;
  }
  const shared = child(folder, AGENTS);
  return firstLoss(shared, textsOf([shared], after), 'the clients that read AGENTS.md');
}
