import { styleText } from 'node:util';
import type { Place } from '../core/plan.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan' | 'inverse';

const CONTROL = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Shows control characters instead of letting a terminal act on them. */
export function plain(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(CONTROL, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

export function oneLine(text: string): string {
  return plain(text).replaceAll('\n', '\\n').replaceAll('\t', ' ');
}

export function placeText({ path, line }: Place): string {
  return oneLine(line ? `${path}:${line}` : path);
}

/** A word as a shell would have to be given it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Breaks text at spaces. A word that is too long keeps a line to itself. */
export function wrap(text: string, width: number, indent = '', hanging = indent): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let line: string | undefined;
    for (const word of paragraph.split(' ')) {
      if (line !== undefined && line.length + 1 + word.length <= width) line += ` ${word}`;
      else {
        if (line !== undefined) lines.push(line);
        line = (lines.length === 0 ? indent : hanging) + word;
      }
    }
    lines.push(line?.trimEnd() ?? '');
  }
  return lines;
}

/** One output stream. Everything that it is given is treated as text. */
export class Screen {
  readonly stream: NodeJS.WriteStream;
  readonly width: number;
  readonly hasColour: boolean;
  private isAtGap = true;

  constructor(stream: NodeJS.WriteStream) {
    this.stream = stream;
    this.width = Math.max(40, Math.min(100, (stream.columns || 80) - 1));
    this.hasColour = Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  }

  paint(style: Style | undefined, text: string): string {
    return style && this.hasColour && text !== '' ? styleText(style, text, { validateStream: false }) : text;
  }

  /** Writes lines that are already safe and laid out. */
  lines(lines: string[]): void {
    if (lines.length === 0) return;
    this.stream.write(`${lines.join('\n')}\n`);
    this.isAtGap = false;
  }

  say(
    text: string,
    { style, indent = 0, hanging = indent }: { style?: Style; indent?: number; hanging?: number } = {},
  ): void {
    const lines = wrap(plain(text), this.width, ' '.repeat(indent), ' '.repeat(hanging));
    // GitHub Actions takes a line of a log that begins with two colons for a command.
    this.lines(lines.map((line) => this.paint(style, line.replace(/^(\s*)::/, '$1\\::'))));
  }

  gap(): void {
    if (!this.isAtGap) this.stream.write('\n');
    this.isAtGap = true;
  }

  heading(text: string, style: Style = 'bold'): void {
    this.gap();
    this.say(text, { style });
  }

  /** Shows what is going on until the next call, on a terminal only. */
  status(text = ''): void {
    if (this.stream.isTTY && process.env.TERM !== 'dumb') this.stream.write(`\r\u001B[K${text && `${text}…`}`);
  }
}
