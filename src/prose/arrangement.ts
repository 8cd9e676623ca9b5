// Sentences about how the two files were kept alike, which the migration ends.
import { CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { child } from '../base/paths.ts';
import { readReferences } from './references.ts';
import { shapedAs } from './shapes/index.ts';
import { type Language, type Meaning, NAMES } from './shapes/template.ts';

/** A folder that had both files, and a document that may speak of them. */
export interface Arrangement {
  folder: string;
  source: string;
  /** The name of the one that was a link to the other, if any. */
  link: string | undefined;
  /** The document is the folder's AGENTS.md, and so is "this file". */
  isInRules: boolean;
}

const LINK_OR_COPY =
  /sym-?link|symbolic|\bln -s|\b(?:is|are) (?:\w+ ){0,2}(?:links?|alias)\b|\.md\W* link(?:s|ed) to\b|simb[oó]lic|symboli|dowiąz|символ|симлинк|sembolik|シンボリック|软[链连]|符号链接|符號連結|심볼릭|심링크|\bcop(?:y|ies|ied)\b|\bcp\b|mirror|duplicat|identi[cqs]|\bsync|\bsame (?:content|file|text)|\bboth\b|\bthe other\b|sincroni|синхрон|идентич|同期|同一|両方|同步|一致|동기화|동일/i;
const THIS_FILE =
  /\bthis (?:file|document|one|guide)\b|este (?:archivo|arquivo)|ce fichier|diese[rn]? datei|этот файл|このファイル|本文件|이 파일/i;

/** Whether a sentence may tell of a link or copy between the two files. That is enough to list it, and for no more. */
export function mayDescribeWorkaround(sentence: string, isInRules: boolean): boolean {
  const hasOther =
    sentence.includes(AGENTS) || /\.md\W* is an? \w*link/.test(sentence) || (isInRules && THIS_FILE.test(sentence));
  return sentence.includes(CLAUDE) && hasOther && LINK_OR_COPY.test(sentence.slice(0, 600));
}

/** The language in which a sentence has a shape with some meaning, if what it says of the two files was true. */
export function statementIn(sentence: string, meaning: Meaning, arrangement: Arrangement): Language | undefined {
  const { folder, source, link, isInRules } = arrangement;
  const subjects = meaning === 'link' ? [link ?? []].flat() : [CLAUDE, AGENTS];
  for (const name of subjects) {
    const targets = [child(folder, name)];
    const others = [child(folder, name === CLAUDE ? AGENTS : CLAUDE)];
    const text = readReferences(sentence, { folder, source, targets, others })?.text;
    const language = text && (isInRules || text.includes(NAMES.other)) ? shapedAs(meaning, text) : undefined;
    if (language) return language;
  }
  return undefined;
}
