import { CLAUDE } from '../agents/claude/files.ts';
import { FIRST_NATIVE } from '../agents/claude/versions.ts';
import { sum } from '../base/collections.ts';
import { basename } from '../base/paths.ts';
import { locationText, oneLine, plain } from '../report/text.ts';
import { counted, grouped, listed } from '../syntax/text.ts';
import {
  type Answer,
  type Choice,
  fileOfText,
  type Question,
  type QuestionKind,
  rulesDroppedBy,
  textsDroppedBy,
} from '../tree/questions.ts';
import { choose, confirm, edit, keepSome, type Option, page } from './prompts.ts';
import type { Screen } from './screen.ts';
import { type Side, sideLines } from './sides.ts';

/** Suggestions have a prompt of their own. */
const OPTIONS: Partial<Record<QuestionKind, Option<Choice>[]>> = {
  conflict: [
    { value: 'below', name: "Decide later: CLAUDE.md's version stays in that file" },
    { value: 'agents', name: "Keep AGENTS.md's version" },
    { value: 'claude', name: "Keep CLAUDE.md's version" },
    { value: 'both', name: 'Keep both in AGENTS.md' },
    { value: 'edit', name: 'Write a new version' },
  ],
  overlap: [
    { value: 'both', name: 'Keep both, next to each other' },
    { value: 'agents', name: "Keep AGENTS.md's text" },
    { value: 'claude', name: "Keep CLAUDE.md's text" },
  ],
  'size-limit': [
    { value: 'fewest', name: 'Move the earliest sections that fit' },
    { value: 'chosen', name: 'Let me choose the sections that stay' },
  ],
  agents: [
    { value: 'no', name: 'No: leave them as they are' },
    { value: 'yes', name: 'Yes: merge their rules into AGENTS.md too' },
  ],
  'merge-below': [
    { value: 'no', name: 'Leave it below the import' },
    { value: 'yes', name: 'Merge it into AGENTS.md' },
  ],
  'ci-check': [
    { value: 'no', name: 'Leave the folder as it is' },
    { value: 'yes', name: 'Migrate it anyway; I will change the check' },
  ],
  hold: [
    { value: 'no', name: 'Leave the rules where they are' },
    { value: 'yes', name: 'Move them anyway; I will change this line' },
  ],
};

const PLURALS: Partial<Record<QuestionKind, string>> = {
  conflict: 'conflicts, where the two files disagree',
  'merge-below': 'CLAUDE.md files with text below a working import that is not Claude-only',
  'ci-check': 'checks that would fail after the migration',
  hold: 'lines that ship or guard the rules in their old file',
  overlap: 'pairs of texts that cover one subject in different words',
  'size-limit': "files with more rules than Codex's limit has room for",
};

function pairsOf(question: Question): Side[][] {
  const sides = question.texts.map((text, at) => ({ name: fileOfText(question, at), text }));
  return sides.flatMap((side, at) => (at % 2 === 0 ? [[side, sides[at + 1] ?? side]] : []));
}

/** An answer can drop any of these texts, so none of them is cut short. */
function showSides(screen: Screen, question: Question): void {
  const variants = question.variants?.map(({ path, text }) => ({ name: basename(path), text }));
  const groups = variants ? [variants] : pairsOf(question);
  page(
    screen,
    groups.flatMap((sides) => sideLines(screen, sides, question.kind === 'conflict' && !question.why)),
  );
}

function withDrops(name: string, questions: Question[], choice: Choice): string {
  const rules = sum(questions.map((question) => rulesDroppedBy(question, choice)));
  // A table or a file tree is one rule, however long it is.
  const texts = questions.flatMap((question) => textsDroppedBy(question, choice));
  const lines = sum(texts.map((text) => text.match(/^.*\S/gm)?.length ?? 0));
  const length = lines > rules * 3 ? ` in ${counted(lines, 'line')}` : '';
  return rules > 0 ? `${name}: drops ${counted(rules, 'rule')}${length}` : name;
}

function introduce(screen: Screen, question: Question): string {
  const { kind, places, texts } = question;
  const where = listed(places.map(locationText), 2);
  if (kind === 'overlap') {
    screen.heading(`One subject in different words, in ${where}`);
    showSides(screen, question);
    return 'What should AGENTS.md say?';
  }
  if (kind === 'size-limit') {
    screen.heading(`${where}: not all of it fits`);
    screen.say('Codex cuts AGENTS.md files off at its size limit, so some whole sections stay where they are.', {
      indent: 2,
    });
    return 'Which sections should stay?';
  }
  if (kind === 'agents') {
    screen.gap();
    return 'Merge them too?';
  }
  if (kind === 'conflict') {
    const pairs = texts.length / 2;
    screen.heading(
      pairs > 1 ? `Conflict in ${where}: ${pairs} rules differ only in product names` : `Conflict in ${where}`,
    );
    if (question.why) screen.say(oneLine(question.why), { indent: 2 });
    showSides(screen, question);
    return 'Which version is right?';
  }
  screen.heading(where);
  screen.say(question.why ?? 'The import works, but other agents do not read the text below it:', { indent: 2 });
  const lines = (texts[0] ?? '').trim().split('\n');
  screen.say([...lines.slice(0, 8).map((line) => line.slice(0, 300)), ...(lines.length > 8 ? ['…'] : [])].join('\n'), {
    indent: 4,
    style: 'dim',
  });
  return 'What should happen?';
}

export async function askOne(screen: Screen, question: Question): Promise<Answer> {
  const message = introduce(screen, question);
  const isSingle = question.texts.length <= 2;
  const choice = await choose(
    message,
    (OPTIONS[question.kind] ?? [])
      .filter(({ value }) => (value !== 'edit' || isSingle) && (question.choices?.includes(value) ?? true))
      .map(({ value, name }) => ({
        value,
        name: withDrops(
          name.replace(/\w+\.md(?='s)/, (file) => oneLine(fileOfText(question, Number(file === CLAUDE)))),
          [question],
          value,
        ),
      })),
  );
  if (choice === 'chosen') {
    const sections = question.texts.map((text) => ({ name: oneLine(text), value: text, checked: false }));
    return { choice, text: (await keepSome('Which stay? More do if that is not enough.', sections)).join('\n') };
  }
  if (choice !== 'edit') return { choice };
  const text = await edit('New version:', plain(question.texts[0] ?? ''));
  return text.trim() === '' ? { choice: 'below' } : { choice, text };
}

/** One answer for many questions of a kind; undefined where the user wants to see each. */
export async function askAll(screen: Screen, kind: QuestionKind, questions: Question[]): Promise<Answer | undefined> {
  const [first] = questions;
  screen.heading(`There are ${grouped(questions.length)} ${PLURALS[kind]}. The first:`);
  if (first) introduce(screen, first);
  const [safe, ...others] = (OPTIONS[kind] ?? []).filter(
    ({ value }) =>
      value !== 'edit' && value !== 'chosen' && questions.every(({ choices }) => choices?.includes(value) ?? true),
  );
  const isOnlyClaude = questions.every((question) => fileOfText(question, 1) === CLAUDE);
  const each = { name: `Go through the ${counted(questions.length, 'question')} one by one`, value: 'each' as const };
  const choice = await choose<Choice | 'each'>(
    'What should happen with all of them?',
    [...(safe ? [safe] : []), each, ...others].map(({ name, value }) => ({
      value,
      name:
        value === 'each'
          ? name
          : withDrops(isOnlyClaude ? name : name.replace(`${CLAUDE}'s`, "the other file's"), questions, value),
    })),
  );
  return choice !== 'each' && (await mayDrop(screen, questions, choice)) ? { choice } : undefined;
}

/** Only the first question has been shown, so all that one answer for many would drop is shown before it counts. */
async function mayDrop(screen: Screen, questions: Question[], choice: Choice): Promise<boolean> {
  const rules = sum(questions.map((question) => rulesDroppedBy(question, choice)));
  if (rules === 0) return true;
  screen.heading('That answer drops this text:');
  const linesOf = (question: Question): string[] => [
    screen.paint('cyan', listed(question.places.map(locationText), 2)),
    ...textsDroppedBy(question, choice).flatMap((text) => sideLines(screen, [{ name: '', text }], false)),
  ];
  page(screen, questions.flatMap(linesOf));
  screen.gap();
  return confirm(`Drop ${counted(rules, 'rule')}? With no, each question is asked by itself.`);
}

/** `link` would bring the rules to Claude Code when it is started in the folder `start`. */
export async function askAboutLink(screen: Screen, link: string, start: string): Promise<Answer> {
  const [path, folder] = [oneLine(link), oneLine(start)];
  const costs: [Choice, name: string, cost: string][] = [
    [
      'as-needed',
      'Add a symlink',
      `${path} then works from any folder, but Windows checkouts and some packagers do not take symlinks.`,
    ],
    [
      'import',
      'Add no symlink',
      `Each person approves the import once, and \`claude -p\` in ${folder} gets none of the rules above it. \`--check --strict\` reports that, and names the comment that accepts it.`,
    ],
    [
      'native',
      'Delete CLAUDE.md',
      `No import and no symlink, but everyone needs Claude Code ${FIRST_NATIVE} or later, and no CLAUDE.md or CLAUDE.local.md of their own in or above the repository.`,
    ],
  ];
  screen.heading(`If someone starts Claude Code in a subfolder, such as ${folder}`);
  screen.say('There it does not follow an import from a folder above until its user approves. You can:', { indent: 2 });
  for (const [, name, cost] of costs) screen.say(`${name}. ${cost}`, { indent: 4, hanging: 6 });
  return {
    choice: await choose(
      'Which do you want?',
      costs.map(([value, name]) => ({ value, name })),
    ),
  };
}
