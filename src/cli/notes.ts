// Fits a run's notes into the lines that are left on one screen.

import { groupBy } from '../base/collections.ts';
import type { Note } from '../base/messages.ts';
import { locationText, oneLine } from '../report/text.ts';
import { grouped } from '../syntax/text.ts';
import type { Screen, Style } from './screen.ts';
import { AS_ITEM } from './screen.ts';

export interface Part {
  title: string;
  style?: Style;
  notes: Note[];
  /** Equal for the notes that one of them may stand for. By default, it is their kind. */
  sortOf?(note: Note): string;
}

/** The notes that one paragraph stands for. */
interface Entry {
  part: Part;
  notes: Note[];
}

function linesOf(screen: Screen, { notes: [note, ...others] }: Entry): string[] {
  if (!note) return [];
  const place = locationText(note) + (others.length > 0 ? ` and ${grouped(others.length)} more` : '');
  const [first = '', ...rest] = screen.wrapped(`${place}: ${oneLine(`${note.reason} ${note.remedy}`.trim())}`, AS_ITEM);
  return [first.replace(place, () => screen.paint('cyan', place)), ...rest];
}

function rendered(screen: Screen, entries: Entry[]): string[] {
  return [...groupBy(entries, ({ part }) => part)].flatMap(([{ title, style = 'bold' }, own]) => [
    '',
    screen.paint(style, title),
    ...own.flatMap((entry) => linesOf(screen, entry)),
  ]);
}

/**
 * Every note where all fit. Otherwise one of each kind, and of those the first of each part before any second one.
 * `rest` says where the others are.
 */
export function fittedNotes(screen: Screen, parts: Part[], room: number, rest: string): string[] {
  const single = parts.flatMap((part) => part.notes.map((note) => ({ part, notes: [note] })));
  const whole = single.length <= room ? rendered(screen, single) : undefined;
  if (whole && whole.length <= room) return whole;

  const kindsOf = (part: Part): Entry[] =>
    [...groupBy(part.notes, part.sortOf ?? (({ kind }) => kind)).values()].map((notes) => ({ part, notes }));
  const byPart = parts.map(kindsOf);
  const closing = screen.wrapped(rest).map((line) => screen.paint('dim', line));
  const chosen = new Set<Entry>();
  const shown = (): string[] => [
    ...rendered(
      screen,
      byPart.flat().filter((entry) => chosen.has(entry)),
    ),
    ...closing,
  ];
  for (const entry of [
    ...byPart.flatMap((entries) => entries.slice(0, 1)),
    ...byPart.flatMap((entries) => entries.slice(1)),
  ]) {
    chosen.add(entry);
    if (shown().length > room) chosen.delete(entry);
  }
  return shown();
}
