import { wordSet } from '../../syntax/text.ts';
import type { Audience, Surroundings } from '../agent.ts';

const HEADING_WORDS = wordSet(`
  claude code specific specifics only for to with using when in and the notes note instructions rules settings tips
  workflow workflows hooks skills commands guidance guidelines usage configuration config tools tool memory behavior
  behaviour preferences additions additional extra extras overrides users working setup permissions subagents agents
  slash custom features sessions session cli reminders`);
const PRODUCT_USE =
  /\b(?:sdk|api|adapter|provider|backend|integration|client|parser|runner|wrapper|driver|support|models?|logs?|data|plugin)\b/i;
const CLAUDE_ALONE =
  /claude(?: code)?[- ]?(?:specific|only|専用|固有|用|向け|전용|专用|專用|特有)|\b(?:if you are|only for|specific to) claude\b/i;

/** Before an opening, `\W` would also match Chinese or Russian words. */
const ADDRESSED = [
  CLAUDE_ALONE,
  /^[^\p{L}\d]*(?:(?:note |tips? )?(?:for|to|in) |[给致對对] ?)?claude(?: code)?(?: users)?\W{0,2}[:,：]/iu,
  /\b(?:available|visible) to claude\b/i,
  /\bclaude(?: code)? (?:should|must|needs to|may not|shall)\b/i,
  /\b(?:when|while|if) (?:you(?: are|'re)? )?(?:using|running|working|use|run)(?: in| with| as| under| inside)? claude code\b/i,
  /\byou(?: are|'re) (?:claude\b|running .{0,80}claude code)/i,
  new RegExp(String.raw`^[^\p{L}\d]*claude code (?!${PRODUCT_USE.source})[^\s:：]{1,20}[:：]`, 'iu'),
  /\bclaude['’]s (?:\w+ ){0,2}context window\b/i,
];

const ABOUT_SETTINGS = /^(?!\W*\*\*[^*]{1,30}(?:\*\*:|:\*\*)).{0,60}\.claude\/settings(?:\.local)?\.json.{0,40}$/;
const FEATURES = [
  /\b(?:plan|auto-accept|accept-edits) mode\b|\bultrathink\b|\bthink hard(?:er)?\b|\bshift\s?\+\s?tab\b.{0,40}\bmode|プランモード|플랜 모드|计划模式/i,
  /\b(?:TodoWrite|TodoRead|AskUserQuestion|WebFetch|WebSearch|NotebookEdit|MultiEdit|(?:Enter|Exit)PlanMode|subagent_type|mcp__\w)/,
  /\b(?:Task|Bash|Read|Edit|Write|Grep|Glob|Agent|Skill)[`*]{0,2} tools?\b/,
  /\b(?:use|launch|spawn|delegate|dispatch|prefer|invoke)\b[^.]{0,50}\bsub-?agents?\b/i,
];

/** A list in brackets only gives examples, and the rule holds without them. */
const EXAMPLES = /\((?:[^(),]{1,40}, ){2,9}[^(),]{1,40}\)|\((?:e\.g\.|such as|like )[^()]{1,120}\)/g;

const ALWAYS_COMMANDS = wordSet('compact rewind security-review pr-comments add-dir');
const BUILT_IN_COMMANDS = wordSet(
  'clear init memory review plan agents model context permissions hooks mcp resume cost doctor simplify loop',
);
const SLASH_WORD = /(?<=^|[\s`(*])\/([a-z][\w:-]*)(?![\w/:-]|\.\w)/g;
/** The commands of a plugin that the repository ships are its product, which any agent may work on. */
const SHIPS_PLUGIN = /\b(?:packages|ships|bundles|publishes|distributes)\b[^.]{0,80}\bplugin\b/i;

/** A skill may have the name of a route, as in "served at `/recipes`". A command is run, or opens its entry in a list. */
const USED_AS_COMMAND = {
  before:
    /^\W*$|\b(?:run|runs|running|invoke|type|use|using|try|call|with|via|through|then|commands?|skills?)(?: the)?\W*$/i,
  after: /^\W*(?:skill|slash|command|コマンド|スキル|を実行|명령|스킬|命令|技能)/i,
};

function namesSlashCommand(sentence: string, surroundings: Surroundings): boolean {
  return [...sentence.matchAll(SLASH_WORD)].some(({ 0: written, 1: name = '', index }) => {
    const before = sentence.slice(Math.max(0, index - 20), index);
    const after = sentence.slice(index + written.length, index + written.length + 20);
    if (
      /\b(?:GET|POST|PUT|PATCH|DELETE)\W*$/.test(before) ||
      /^\W*(?:endpoint|route|page|path|folder|directory|prefix)/.test(after)
    )
      return false;
    if (ALWAYS_COMMANDS.has(name)) return true;
    if (surroundings.isCommand(name)) return USED_AS_COMMAND.before.test(before) || USED_AS_COMMAND.after.test(after);
    if (/^\W*(?:skill|slash command)/.test(after) && !SHIPS_PLUGIN.test(sentence)) return true;
    return (
      BUILT_IN_COMMANDS.has(name) ? /\b(?:run|invoke|type|use|try)(?: the)?\W*$/i : /\b(?:run|invoke)(?: the)?\W*$/i
    ).test(before);
  });
}

/** Many files of plain rules are titled "Claude Code Configuration". Only in some do most sections tell of `.claude/`. */
function isMostlyAboutSetUp(body: string): boolean {
  const [, ...sections] = body.replace(/```[\s\S]*?```/g, (code) => code.replaceAll('#', '')).split(/^## /m);
  const about = sections.filter((section) => /\.claude\/|\bsettings\.json/.test(section));
  return about.length >= 3 && about.length >= sections.length * (2 / 3);
}

/** A title addresses Claude Code only in plain terms. */
function isHeading(text: string, body: () => string, isTitle: boolean): boolean {
  if (CLAUDE_ALONE.test(text) || /\b(?:from|summary of) \W?AGENTS\.md/.test(text)) return true;
  if (isTitle)
    return (
      /^claude(?: code)? (?:skills|hooks|commands|settings)$/i.test(text) ||
      (/\bclaude code\b/i.test(text) && isMostlyAboutSetUp(body()))
    );
  if (/^\W*(?:(?:custom|slash) )+commands\b|^\W*(?:hooks|skills|sub-?agents)$/i.test(text))
    return /\.claude\/(?:commands|hooks|agents|settings)|claude code/i.test(text + body());
  if (!/\bclaude\b(?!\.md)/i.test(text)) return false;
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.every((word) => HEADING_WORDS.has(word) || /^\d+$/.test(word))) return true;
  if (PRODUCT_USE.test(text)) return false;
  if (/claude code/i.test(text)) return true;
  const section = body();
  return FEATURES.some((pattern) => pattern.test(section));
}

/** It says what a file of the project does, which may well be to imitate a feature. */
const DESCRIBES_FILE = /^[\s*`-]*\w[\w./-]*\.(?!md\b)[a-z]{1,4}[*`]{0,3}(?::[*`]{0,3}| [-–—]) [A-Z][a-z]+s /;
/** It tells what the product is or does: "Supports plan mode", or "A review tool that intercepts ExitPlanMode". */
const DESCRIBES_PRODUCT =
  /^[\s*-]*(?:(?:Includes|Supports|Provides|Handles|Parses|Renders|Shows|Tracks) |(?:\S+ is an?|An?) [^,.]{1,60} (?:that|which) [a-z]+s (?![^.]*\b(?:must|should|needs?)\b))/;

function usesFeature(sentence: string, surroundings: Surroundings): boolean {
  if (DESCRIBES_FILE.test(sentence) || DESCRIBES_PRODUCT.test(sentence)) return false;
  const words = sentence.includes('(') ? sentence.replace(EXAMPLES, '') : sentence;
  return (
    FEATURES.some((pattern) => pattern.test(words)) ||
    (sentence.includes('/') && (ABOUT_SETTINGS.test(words) || namesSlashCommand(sentence, surroundings)))
  );
}

export const claudeAudience: Audience = {
  name: /\bclaude\b(?!\.md)/i,
  fullName: /\bclaude code\b/i,
  isHeading,
  isAddressed: (sentence: string): boolean =>
    /claude/i.test(sentence) && ADDRESSED.some((pattern) => pattern.test(sentence)),
  usesFeature,
};
