// Words that make a text doubtful. They only ever keep it from being edited.

const RULE_WORD =
  /\b(?:never|always|must|do not|don't|avoid|forbidden|prohibited|no|not|stop)\b|금지|반드시|禁止|必ず|必须|不要|しない/i;

export function soundsLikeRule(text: string): boolean {
  return RULE_WORD.test(text);
}

const NEGATIVE =
  /\b(?:never|not|no|don['’]?ts?|avoid|forbidden|prohibited|bad|wrong|incorrect|ignore|skip|nicht|nie|jamais|pas|nunca|non)\b|❌|금지|지 ?[마말않]|禁止|不要|ない|避免/i;

export function isNegative(text: string): boolean {
  return NEGATIVE.test(text);
}

const THIS_FILE =
  /\b(?:this (?:file|document)|este (?:archivo|arquivo|documento)|ce fichier|diese[rs]? (?:datei|dokument)|questo file)\b|本文[件档]|この(?:ファイル|文書)|이 (?:파일|문서)|это[тм] файл/i;

export function speaksOfItsFile(text: string): boolean {
  return THIS_FILE.test(text);
}
