import { isAscii } from '../syntax/text.ts';
import { append, memoize } from './collections.ts';

// The verifier's own reading of Markdown. It works on lines and uses nothing of the merger's, so that one mistake
// cannot hide in both.

/** A paragraph, list item, table row or code block. */
export class Rule {
  readonly line: number;
  readonly firstLine: string;
  /** The headings above it, nearest last, without the document's title. */
  readonly headings: readonly string[];
  readonly title: string | undefined;
  readonly written: string[] = [];
  private essences: string[] | undefined;

  constructor(line: number, firstLine: string, headings: readonly string[], title: string | undefined) {
    this.line = line;
    this.firstLine = firstLine;
    this.headings = headings;
    this.title = title;
  }

  /** Each line without what a merge may change: white space, list markers, and where a link leads. */
  get lines(): string[] {
    this.essences ??= this.written.map(essence);
    return this.essences;
  }

  get key(): string {
    return this.lines.length === 1 ? (this.lines[0] ?? '') : this.lines.join('');
  }
}

const MARKERS = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s)?/;
const STARTS_RULE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s|[|<@]|\[[^\]]*\]:)/;
const ENDS_RULE = /^\s*(?:[|<]|@\S+\s*$)/;

function essence(line: string): string {
  if (/^- \w[\w ,.:;`()/'-]*$/.test(line)) return line.slice(2).replaceAll(' ', '');
  let text = line.replace(MARKERS, '');
  if (/[\]@=]/.test(text)) text = text.replace(/(\]\(<?|\]:\s?<?|(?:href|src)=["']|@)[^\s()"'<>@]{0,999}\//g, '$1');
  if (/\]\(|\]:|href=/.test(text)) text = text.replace(/(?:\.claude\/)?(?:AGENTS|CLAUDE|claude)\.md/g, '');
  return text.replace(/[\s*]+/g, '');
}

/** One folder's texts are each asked for several times in a row. */
const recent: { source: string; rules: Rule[] }[] = [];

export function readRules(source: string): readonly Rule[] {
  const known = recent.find((read) => read.source === source);
  if (known) return known.rules;
  const rules = readAnew(source);
  if (recent.unshift({ source, rules }) > 4) recent.pop();
  return rules;
}

function readAnew(source: string): Rule[] {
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
      .replace(isAscii(text) ? /[^a-z\d]+/g : /[^\p{L}\p{N}]+/gu, '');
    headings = [...headings.slice(0, levels.length), ...(isTitle ? [] : [name])];
    if (isTitle) title = name;
    else levels.push(level);
    open = undefined;
  };
  /** Whether a line is a fence, a heading or a blank, which only give the text its shape. */
  const isStructure = (line: string, trimmed: string): boolean => {
    const marker = /```|~~~/.test(line) && /^(?:`{3,}(?!.*`)|~{3,})/.exec(trimmed.replace(MARKERS, ''))?.[0];
    if (marker && (!fence || trimmed.startsWith(fence))) {
      fence = fence ? undefined : marker;
      open = undefined;
      return true;
    }
    if (fence) return /^[\s>*]*(?:(?:[-+]|\d{1,9}[.)])\s[\s*]*)?$/.test(line);
    const hashes = /^ {0,3}(#{1,6})(?:\s|$)/.exec(line)?.[1];
    const isUnderline =
      /^(?:=+|-+)$/.test(trimmed) &&
      open?.written.length === 1 &&
      !STARTS_RULE.test(open.firstLine) &&
      !/^[\w-]+:/.test(open.firstLine);
    if (hashes) enter(hashes.length, line);
    else if (isUnderline) enter(trimmed.startsWith('=') ? 1 : 2, rules.pop()?.firstLine ?? '');
    // A managed block moves as one, so the headings inside it say nothing about the text after it.
    if (/^<(?:!--|\/)/.test(trimmed)) headings = headings.map(() => '');
    const isBlank = /^(?:[-*_>\s]*|\d{1,9}[.)]|\+)$/.test(trimmed);
    if (isBlank || STARTS_RULE.test(line)) open = undefined;
    return hashes !== undefined || isUnderline || isBlank;
  };
  let number = 0;
  for (const line of source
    .replace(/^\uFEFF/, '')
    .normalize()
    .split(source.includes('\r') ? /\r\n?|\n/ : '\n')) {
    number += 1;
    const trimmed = line.trim();
    const isPlainBullet = !fence && /^\s*[-*] \w/.test(line);
    if (!isPlainBullet && isStructure(line, trimmed)) continue;
    if (!open || isPlainBullet) {
      open = new Rule(number, trimmed, headings, title);
      rules.push(open);
    }
    open.written.push(line);
    if (!fence && !isPlainBullet && ENDS_RULE.test(line)) open = undefined;
  }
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
