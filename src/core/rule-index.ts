import { append, memoize } from './collections.ts';

// The verifier's own reading of Markdown. It works on lines and uses nothing of the merger's, so that one mistake
// cannot hide in both.

/** A paragraph, list item, table row or code block. */
export interface Rule {
  line: number;
  firstLine: string;
  /** Each line without what a merge may change: white space, list markers, and which folder or instruction file a link leads to. */
  lines: string[];
  key: string;
  /** The headings above it, nearest last, without the document's title. */
  headings: readonly string[];
  title: string | undefined;
}

const MARKERS = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s)?/;
const STARTS_RULE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s|[|<@]|\[[^\]]*\]:)/;
const ENDS_RULE = /^\s*(?:[|<]|@\S+\s*$)/;

function essence(line: string): string {
  let text = line.replace(MARKERS, '');
  if (/[\]@=]/.test(text)) text = text.replace(/(\]\(<?|\]:\s?<?|(?:href|src)=["']|@)[^\s()"'<>@]{0,999}\//g, '$1');
  if (/\]\(|\]:|href=/.test(text)) text = text.replace(/(?:\.claude\/)?(?:AGENTS|CLAUDE|claude)\.md/g, '');
  return text.replace(/[\s*]+/g, '');
}

export function readRules(source: string): Rule[] {
  const rules: Rule[] = [];
  const levels: number[] = [];
  let headings: string[] = [];
  let open: Rule | undefined;
  let fence: string | undefined;
  let hasTitle = false;
  let title: string | undefined;
  const enter = (level: number, text: string): void => {
    while ((levels.at(-1) ?? 0) >= level) levels.pop();
    const isTitle = level === 1 && !hasTitle;
    hasTitle = true;
    const name = text
      .toLowerCase()
      .replace(/^[#\s]*\d[\d.]*[.)]\s/, '')
      .replace(/[^\p{L}\p{N}]+/gu, '');
    headings = [...headings.slice(0, levels.length), ...(isTitle ? [] : [name])];
    if (isTitle) title = name;
    else levels.push(level);
    open = undefined;
  };
  const read = (raw: string, index: number): void => {
    const line = index === 0 ? raw.replace('\uFEFF', '') : raw;
    const trimmed = line.trim();
    const marker = /^(?:`{3,}(?!.*`)|~{3,})/.exec(trimmed.replace(MARKERS, ''))?.[0];
    if (marker && (!fence || trimmed.startsWith(fence))) {
      fence = fence ? undefined : marker;
      open = undefined;
      return;
    }
    if (!fence) {
      const hashes = /^ {0,3}(#{1,6})(?:\s|$)/.exec(line)?.[1];
      if (hashes) {
        enter(hashes.length, line);
        return;
      }
      if (
        /^(?:=+|-+)$/.test(trimmed) &&
        open?.lines.length === 1 &&
        !STARTS_RULE.test(open.firstLine) &&
        !/^[\w-]+:/.test(open.firstLine)
      ) {
        enter(trimmed.startsWith('=') ? 1 : 2, rules.pop()?.firstLine ?? '');
        return;
      }
      // A managed block moves as one, so the headings inside it say nothing about the text after it.
      if (/^<(?:!--|\/)/.test(trimmed)) headings = headings.map(() => '');
      if (/^[-*_>\s]*$/.test(trimmed) || STARTS_RULE.test(line)) open = undefined;
      if (/^[-*_>\s]*$/.test(trimmed)) return;
    }
    const text = essence(line);
    if (text === '') return;
    if (!open) {
      open = { line: index + 1, firstLine: trimmed, lines: [], key: '', headings, title };
      rules.push(open);
    }
    open.lines.push(text);
    open.key += text;
    if (!fence && ENDS_RULE.test(line)) open = undefined;
  };
  for (const [index, line] of source
    .normalize()
    .split(/\r\n?|\n/)
    .entries())
    read(line, index);
  return rules;
}

function sentencesOf(rule: Rule): string[] {
  return rule.key.split(/(?<=[.!?。！？])/);
}

/** Answers whether some documents hold a rule, however it is wrapped. */
export class RuleIndex {
  private readonly indexBy: (parts: (rule: Rule) => string[]) => Map<string, Rule[]>;

  constructor(rules: readonly Rule[]) {
    this.indexBy = memoize((parts: (rule: Rule) => string[]) => {
      const index = new Map<string, Rule[]>();
      for (const rule of rules) for (const part of parts(rule)) append(index, part, rule);
      return index;
    });
  }

  /** With `underHeading`, the rule must still stand somewhere below its nearest heading. */
  has(rule: Rule, underHeading = false): boolean {
    const heading = underHeading ? rule.headings.at(-1) : undefined;
    const fits = (other: Rule): boolean =>
      !heading || other.title === heading || other.headings.includes(heading) || other.headings.includes('');
    return GRAINS.some((parts) => parts(rule).every((part) => this.indexBy(parts).get(part)?.some(fits)));
  }
}

const GRAINS: ((rule: Rule) => string[])[] = [(rule) => [rule.key], (rule) => rule.lines, sentencesOf];
