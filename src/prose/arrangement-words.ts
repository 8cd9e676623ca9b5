// The words of sentences about how the two files are kept alike. As with pointers, a sentence only goes when every word
// in it is listed. Patterns see it in lower case and without accents, with the two names as `claude§` and `agents§`.

/** One file is a link to the other. */
export const LINKS =
  /sym-?link|symbolic|(?:soft|hard)[ -]?link|\bln -s|\b(?:is|are) (?:\w+ ){0,2}(?:links?|alias)\b|§ (?:is |are )?link(?:s|ed) to\b|simbolic|symboli|dowiaz|символи?ческ|симлинк|sembolik|シンボリック|シムリンク|软[链连]|軟[連鏈]|符号链接|符號連結|심볼릭|심링크/;

/** The two have the same text, or must be kept so. */
export const TWINS =
  /\bcop(?:y|ies|ied)\b|\bcp\b|mirror|duplicat|identi[cqs]|\bsync|lockstep|verbatim|\bsame (?:content|file|text)|\b(?:generated|derived) from|\b(?:update|edit|change|in|to) both\b|\bthe other\b|sincroni|\bcopi[ae]|\bkopi|espe[jl]h?o|miroir|spiegel|синхрон|копи[яе]|идентич|senkron|ozdes|同期|同一|同じ内容|コピー|両方|同步|一致|相同|副本|镜像|동기화|동일|복사본|사본|둘 다/;

/** CLAUDE.md is the one that counts. */
export const CLAUDE_LEADS =
  /\b(?:edit|change|update|modify)\W+(?:only\W+)?claude§\W+(?:\w+\W+){0,2}(?:not|never|instead of|rather than)\b|claude§\W+(?:is|remains|as) (?:\w+ ){0,3}(?:source|canonical|authoritative|primary)\b|agents§\W+(?:\w+ ){0,4}(?:points?|pointer|redirects?|defers?|refers?) (?:\w+ )?to\W+claude§/;

/** A remark in brackets that only gives the file's other name. */
export const OTHER_NAME =
  /^\W*(?:also(?: (?:available|known|exposed|published|(?:sym)?linked))?(?: as| at)?|a\.?k\.?a\.?|alias(?:ed)?(?: of| as| to)?|same as|(?:sym)?linked (?:as|from))\W+(\w+§)\W*$/;

/** What a sentence says of some files that it has just listed. */
export const ALL_LINKED =
  /^\)? ?(?:are|remain|stay) (?:\w+ )?(?:sym-?link(?:s|ed)|(?:symbolic )?links) (?:\w+ )?to (?:the (?:root )?)?(?:agents§|this file)/;

/** It sends the reader to the rules, which a document still has to do. */
export const SHOWS_THE_WAY =
  /\b(?:see|read|follow|consult|refer to|check|(?:lives?|are|is|kept|documented|found) in)\W+(?:\w+ ){0,3}\W*\w+§/;

/** It forbids a copy, or speaks of the import, and so stays true. */
export const STAYS_TRUE =
  /(?:\bnot|n['’]t|\bnever|\bavoid|\bwithout|\bno|instead of|rather than) (?:\w+ ){0,2}(?:duplicat|cop[yi]|mirror|sync|sym-?link)|@agents§|\bimport(?:s|ed)?\b|不[重复]|しない/;

export const THE_OTHER_PARTY =
  /\bthis (?:file|document|one|guide)\b|\b(?:to|of|from|with) (?:it|this)\b|\bhere\b|\bboth\b|^\W*(?:an? )?(?:mirror|copy) of\b|este (?:archivo|arquivo|fichero)|ce fichier|diese[rn]? datei|questo file|dit bestand|te(?:n|go) plik|это\S* фаи?й?л|bu dosya|この(?:ファイル|文書)|本ファイル|[本此该][文檔]|[이본] (?:파일|문서)/;

/** What a file is kept in step with, where that is no other file of rules. */
export const WITH_OTHERS =
  /\b(?:sync\w*|step|lockstep|identical) (?:with|to) (?!\W*(?:the )?(?:\w+ )?\W*(?:claude§|agents§|this\b|it\b|each other|one another))/;

/** A clause that only gives the purpose, and may do so in any words. */
export const PURPOSE =
  /[,;—–-]?\s\bso (?:that|both|all|every|each|any|claude|codex|they|agents|tools|other|edit(?:s|ing)|changes|there|the (?:two|same))\b[^`;]*$|\s(?:to (?:support|serve)|for (?:\w+ )?compatibility with) (?:(?!and )[^`;,.])*\.?$/;

/** What makes a sentence that follows one about the arrangement part of it. */
export const GOES_ON =
  /\b(?:only|directly|instead|never|not|n['’]t|both|other|either|sync\w*|same|identical|link|symlink|drift)\b|両方|直接|のみ|だけ|只|两|둘|직접/;

export const ARRANGEMENT_WORDS = `
symlink* sym symbolic soft hard softlink hardlink link links linked alias aliased ln sf cp copy copies copied mirror* duplicate*
identical sync* lockstep step verbatim byte exact word generated derived edit edited update* updating modify modified keep
keeping stay stays remain remains maintain* either two twin twins files not never don t rather than instead or whenever
because since thus therefore otherwise automatically manually hand avoid drift* apart diverge* compatibility compatible
convenience sibling beside alongside ensure made reads reflect* propagate* applied replace* break create created
together commit vice versa target original there no nothing separate separately underlying meant intentionally purpose
inode cannot aligned resync* stage vendor neutral non
enlace simbolico* copia* sincroniz* identic* manten* mantem ambos ambas edita* edite* actualiza* atualiz* archivos arquivos un una um uma
solo apenas hacia mismo mesmo contenido conteudo otro outro dos dois son sao ser estar estan manter
lien symbolique vers copie synchronis* identique* garde* maintenir maintenez deux fichiers modifi* une meme contenu uniquement rester doivent
ein eine einen auf symbolischer kopie von synchron identisch* halten halte beide* dateien bearbeite* nur inhalt gleich* mussen bleiben
collegamento mantieni mantenere entrambi modifica sono
een naar kopie van houd beide bestanden gelijk identiek gesynchroniseerd
dowiazanie* symboliczn* kopia oba pliki zsynchronizowan* identyczn* to utrzymuj
символическ* ссылк* симлинк* на это этот копи* синхрон* идентичн* держите держи оба должны быть редактируите только явля*
sembolik baglantı* bir bu kopyası* senkron* tut* aynı
シンボリックリンク シムリンク リンク 同期 同一 同 内容 コピー 両方 編集 更新 保 実体 一方 他方 片方 反映 直接 維持 注
软链接 软连接 软链 符号链接 符號連結 軟連結 链接 指向 同步 保持 一致 相同 副本 镜像 两个 两者 两份 编辑 只 需 与 與 到 为 為 同时 另一 一个 个 完全 应
심볼릭 심링크 링크 동기화 동일 복사본 사본 둘 다 두 유지 편집 함께 같 가리 업데이트 해야 한`;

/** More words of a comment, which is a note to whoever edits the file and tends to go on longer. */
export const COMMENT_WORDS = 'support* standard receive without needing title h1 heading comment place differ after';

/** One of the two files counts for more than the other, or only adds to it. */
export const RANKS =
  /§\W+(?:always )?(?:wins|prevails|governs|overrides|(?:takes|has) (?:precedence|priority)|is (?:the )?(?:\w+ )?(?:authoritative|canonical))\b|\bthis (?:file|document|guide) (?:complements|supplements|extends|summari[sz]es|condenses|is (?:an?|the) (?:\w+ )?(?:summary|subset|digest|companion|supplement))/;

export const RANK_WORDS = `
conflict* disagree* contradict* differ* diverge* appear* seem* ever case doubt between wins prevails governs overrides takes
precedence priority canon complements supplements extends summar* condense* distil* digest subset companion supplement short
shorter brief version two or`;

/** The file of a folder above, or a personal one. */
export const FARTHER_FILE = /\.\.\/|~\/|\b(?:root|parent|top.level|global|personal|nested|nearest)\b/i;

/** More words of a heading that says nothing without its text. */
export const UPKEEP_WORDS = 'maintenance upkeep housekeeping meta maintaining policy relationship parity editing with';
