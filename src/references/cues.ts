// What the words around the name CLAUDE.md tell of a sentence. Cues may suggest an edit or keep a line off the list;
// they never edit.
import type { Use } from './reference.ts';

/** The rest of a sentence on each side of the name, without Markdown's marks. */
export interface Around {
  before: string;
  after: string;
}

/** A cue applies where any of its patterns matches. `sentence` sees both sides. */
export interface Cue {
  id: string;
  use: Use;
  before?: RegExp;
  after?: RegExp;
  sentence?: RegExp;
  /** It also counts for a path such as `api/CLAUDE.md`, and not only for the bare name. */
  isForPaths?: boolean;
  /** A sentence to which it applies, and a near one to which it does not. */
  takes: string;
  leaves: string;
}

export function applies(cue: Cue, { before, after }: Around): boolean {
  return Boolean(cue.before?.test(before) || cue.after?.test(after) || cue.sentence?.test(`${before} ${after}`));
}

/** Which file the name means. The first cue that applies decides. */
export const MEANINGS: Cue[] = [
  {
    id: 'this-file',
    use: 'cites',
    before:
      /(?:\bthis(?: very| root| file| document)?|\best[ea]|\bce(?: fichier)?|\bdiese[rsm]?|\bquesto|\bdeze|\bэто[тм]|この|本|此|这个|(?:^|\s)[이본])[\s(（,:]*$/i,
    after: /^[\s(（,:#<←—–-]*(?:this (?:file|document)|このファイル|本文件|이 파일)/i,
    takes: 'Keep this CLAUDE.md short.',
    leaves: 'This is what CLAUDE.md says.',
  },
  {
    id: 'other-repository',
    use: 'foreign',
    before:
      /\b(?:(?:that|other|another|sibling|upstream|external) (?:repo(?:sitory)?|project)(?:['’]s)?|upstream(?:['’]s)?)(?: (?:own|root))* $/i,
    after:
      /^ (?:file )?(?:in|of|from) (?:that|another|(?:the|a|an) (?:other|sibling|upstream|external)) (?:repo|project)/i,
    isForPaths: true,
    takes: "For the site, see that repo's CLAUDE.md.",
    leaves: "See this repo's CLAUDE.md.",
  },
  {
    id: 'stub',
    use: 'foreign',
    after: /^\]? (?:only |just )?imports\b/,
    isForPaths: true,
    takes: 'CLAUDE.md only imports the rules.',
    leaves: 'CLAUDE.md explains imports.',
  },
  {
    id: 'something-done',
    use: 'foreign',
    before:
      /^(?!\W*\[ \])(?:\W*(?:\d{4}-\d\d-\d\d|(?:added|created|updated|moved|removed|renamed|fixed|rewrote|replaced|migrated)\b)|[^.]{0,60}\(v\d+\.\d+\.\d+\))|^已/i,
    after: /(?:追加|更新|移動|作成)しました|했(?:다|습니다)\W*$/,
    isForPaths: true,
    takes: 'Added a section to CLAUDE.md.',
    leaves: '[ ] Updated CLAUDE.md',
  },
  {
    id: 'loaded-by-claude',
    use: 'foreign',
    sentence:
      /\b(?:auto(?:matically)?[- ]?(?:load|read|discover)|(?:load|read|pick)\w*(?: \w+)? automatically)|\bclaude(?: code)? (?:\w+ )?(?:reads|loads|looks|uses|supports)\b|\bclaude(?: code)? (?:will|can|does|did|won)\S*(?: \w+)? (?:read|load|look|pick)\b|(?:^|\s)(?:\/(?:init|memory)\b|# (?:key|shortcut|to)\b)/i,
    takes: 'Claude Code reads CLAUDE.md at the start.',
    leaves: 'Everyone reads CLAUDE.md at the start.',
  },
  {
    id: 'subject-of-a-product',
    use: 'foreign',
    after:
      /^ ?(?:files? )?(?:templates?|generat\w+|pars\w+|lint\w+|support|injection|snippets?|examples?|format)\b|^ ?(?:files? )?(?:is|are|was|gets?|will be) (?:\w+ )?(?:generated|created|installed|written|injected|copied|shipped|parsed)|^ ?(?:file )?(?:that|which) (?:\S+ ){1,2}(?:created|generated|wrote|creates|writes)|^.{0,40}\b(?:your|their|users?['’]?s?|customer['’]?s?|target|new|generated|consumer) (?:own )?(?:projects?|repo\w*|apps?|workspaces?|director\w+)|^ ?[をが을를]? ?(?:自動)?(?:生成|생성|テンプレート|模板)/i,
    takes: 'This project has a CLAUDE.md linter.',
    leaves: 'CLAUDE.md names the linter.',
  },
  {
    id: 'repository-has-one',
    use: 'cites',
    before:
      /\b(?:(?:this|the|our) (?:repo(?:sitory)?|project|codebase) (?:also )?(?:includes|has|contains|keeps)|we (?:keep|maintain|have)) a (?:root |detailed |comprehensive )?$/i,
    takes: 'This repository has a CLAUDE.md.',
    leaves: 'Each user has a CLAUDE.md.',
  },
  {
    id: 'measure-of-work',
    use: 'points',
    before:
      /\b(?:see|against|per|following|according to|(?:compl(?:y|ies|iance)|consistent|in line) with|(?<!\b(?:creates|writes|generates|adds|updates|installs|injects) (?:\w+ ){0,3})(?:conventions|rules|standards|guidelines|patterns) (?:\w+ )?(?:in|from)) (?:the )?(?:project['’]s |root )?\[?$/i,
    after: /^ (?:compliance|violations?|adherence)\b/i,
    takes: 'Validate the patch against CLAUDE.md.',
    leaves: 'The planner writes routing rules in CLAUDE.md.',
  },
  {
    id: 'every-folder',
    use: 'cites',
    before:
      /\b(?:each|every|nested|sub-?(?:director|folder)\w*|per-\w+|(?:package|directory|folder|module|crate)-(?:level|specific|local)|nearest|closest|relevant|respective|its own|cada|chaque|jede\w*)\b(?: [\w'’-]+){0,2} $|\b(?:each|every) (?:package|folder|directory|module|crate|app|service)\b(?: \w+){0,2} (?:has|includes|contains) a $|(?:各|每个|각)\S{0,12} ?$/i,
    after: /^ ?(?:files? )?(?:in|of|for|from) (?:each\b|every\b|all\b|(?:the )?(?:\w+ )?(?:director|folder|package))/i,
    takes: 'Each package has its own CLAUDE.md.',
    leaves: 'Each user needs to have a CLAUDE.md.',
  },
  {
    id: 'object-of-a-product',
    use: 'foreign',
    before:
      /\b(?:generat|scaffold|bootstrap|install|inject|emit|pars|lint|detect|discover|compos|render|export|convert|ship|audit|validat|scan)(?:e|es|s|ed|ing|ion|er|or|ped)?\b(?: [\w'’-]+){0,4} $|\b(?:creates|writes|appends|overwrites|produces|merges|adds|updates|patches|manages|creating|writing)\b(?: [\w'’-]+){0,4} $|\b(?:your|their|users?['’]s?|customers?['’]s?|consumers?['’]s?|target|downstream|host|vos?tre|dein\w*|ihr\w*|tu|su|seu)\b(?: [\w'’-]+){0,3} $|(?:生成|创建|作成|생성)\S{0,6} ?$/i,
    takes: 'The init command generates CLAUDE.md.',
    leaves: 'Update CLAUDE.md.',
  },
  {
    id: 'personal-file',
    use: 'foreign',
    before:
      /\b(?:global|personal|private|user(?:.level)?|home|enterprise|globale?s?|old|former|legacy)(?: (?:root|project|local|\w+-\w+))* $|(?:グローバル|全局|전역|글로벌|个人|個人)\S{0,2} ?$/i,
    takes: 'Tastes belong in a personal CLAUDE.md.',
    leaves: 'Tastes belong in the CLAUDE.md.',
  },
  {
    id: 'any-file',
    use: 'foreign',
    before:
      /\b(?:an?|any|no|new|own|another|une?|una?|eine?n?|uma?)(?: (?:root|project|local|initial|minimal|new|good|single|nested|short|separate|existing|\w+-\w+))* $/i,
    takes: 'The scanner wants a short CLAUDE.md.',
    leaves: 'The scanner wants our CLAUDE.md.',
  },
  {
    id: 'sends-there',
    use: 'points',
    before:
      /\b(?:see|read|follow(?:s|ing)?|consult|per|cf|refer to|conform(?:s|ing)? (?:to|with)|adheres? to|review|check|update|siehe|lies|voir|lire|ver|vea|veja|leia|lee|vedi|leggi|zie|lees|zobacz|patrz|см|смотри)\b(?!-)\W*(?:[\w'’-]+ ){0,4}$|\b(?:rules?|conventions?|guidelines?|standards|principles|requirements|section|checklist|policy|documented|described|defined|listed|outlined|reglas|règles|regeln|regras|regole|правил\S*)\b(?: [\w'’-]+){0,4} (?:in|of|from|en|dans|em|de|в) (?:the )?$|(?:参[见考照阅]|详见|见|遵循|阅读) ?$/i,
    after:
      /^ ?(?:§|→|#|「|["“(]\w|(?:['’]s )?(?:rules?|conventions?|guidelines?|(?:[A-Z]\w+ )?section|says|requires|in sync with|up.to.date)\b|[をに] ?(?:参照|従|読|確認|更新)|の(?:ルール|規約)|[을를에의]? ?(?:참[고조]|따[르라른]|읽|규칙))/i,
    isForPaths: true,
    takes: 'Read CLAUDE.md first.',
    leaves: 'Long sections make CLAUDE.md slow.',
  },
];

/** With one of these, a sentence may be true of CLAUDE.md alone. It is listed, and no edit is suggested. */
export const DOUBTS: Cue[] = [
  {
    id: 'denied',
    use: 'unknown',
    before: /(?:\bnot|n['’]t|\bnever|instead of|rather than)\b(?: \w+){0,3} $/i,
    isForPaths: true,
    takes: 'Codex does not read CLAUDE.md.',
    leaves: 'Read CLAUDE.md, and do not guess.',
  },
  {
    id: 'names-the-client',
    use: 'unknown',
    sentence: /\bclaude\b(?![/-]|\.md)(?! (?:should|must))|claude(?: code)?-(?:specific|only)/i,
    takes: 'CLAUDE.md has what is specific to Claude Code.',
    leaves: 'Claude must follow CLAUDE.md.',
  },
  {
    id: 'among-agents',
    use: 'unknown',
    sentence: /GEMINI\.md|CLAUDE\.local\.md|~\/\.claude|\.(?:cursor|windsurf|cline)rules|copilot-instructions/i,
    takes: 'Keep CLAUDE.md and GEMINI.md short.',
    leaves: 'Keep CLAUDE.md and README.md short.',
  },
  {
    id: 'may-be-missing',
    use: 'unknown',
    sentence: /\bif (?:there is|\W*(?:exists|is present))/i,
    takes: 'Check if CLAUDE.md is present.',
    leaves: 'Check CLAUDE.md if in doubt.',
  },
  {
    id: 'among-things',
    use: 'unknown',
    before: /\((?![^()]*(?:\.md|docs|readme|see))[^()]*, $/i,
    after:
      /^, (?![\w/-]+\.\w)(?!(?:[^.]|\.\w)*(?:\.md|\.claude|docs|readme))[^,()]{1,30}[,)]|^ (?:cleanup|management|migration|handling|feature|editor|sync\w*|loading)\b/i,
    takes: 'A group has state (memory, CLAUDE.md, skills).',
    leaves: 'Small edits (README, CLAUDE.md) need no review.',
  },
];

/** The first of some cues that applies. */
export function cueFor(cues: readonly Cue[], around: Around, isBareName: boolean): Cue | undefined {
  return cues.find((cue) => (isBareName || cue.isForPaths) && applies(cue, around));
}
