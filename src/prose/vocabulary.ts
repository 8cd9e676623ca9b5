// A sentence is only a pointer when every word in it is listed here for one language. An unknown word may carry a
// rule, so the sentence then stays. That is also why no list holds a negation. `*` ends a stem; accents are left off.

export interface Language {
  /** Verbs that send the reader somewhere. */
  directs: string;
  /** Nouns for the rules themselves, as in "the instructions are in AGENTS.md". */
  guidance: string;
  filler: string;
}

export const ENGLISH: Language = {
  directs: `read reading see follow follows following refer consult check load loads loaded review use uses using apply obey
    look open start go adhere respect import imports imported include includes included defer defers point points pointer
    redirect redirects moved treat comply abide view find inherit inherits delegates`,
  guidance: `instruction* guideline* guidance guide* rule* convention* context documentation docs detail* information info
    standards practices policy policies truth reference directives notes everything configuration`,
  filler: `a above across additional agent agentic agents ai all along also always and answering any anything applicable
    applies are as assistant assistants at authoritative available be been before begin beginning behavior behaviour below
    best both by can canonical carefully centralised centralized change changes changing claude code codebase codex coding
    common complete completely comprehensive consolidated contain contained containing contains content contents
    contributing contributor contributors conversation copilot core covers critical current cursor date defined defines
    described detailed development directory do document documented documents doing each editing edits else entire entirely
    entirety entry every exactly eg etc file first folder for found from full fully further gemini general has have here
    holds how human humans if immediately important in inside instead into is it its just keeps kept latest lies like
    listed live lives llm llms local located main maintained make making mandatory more must need needed needs new next
    note now of on one only operating other our out outlined over package please primary prior proceed proceeding project
    provided provides question questions relevant repo repository request required reside resides responding root s same
    session sessions set shared should simply single sole source specific specified ssot starting stored strictly sure take
    task tasks team that the them there therein these they thing this thoroughly those through tip to tool tools top level
    tree under up warning we well what when where which whole wide will with within work working workspace writing written
    you your remember reminder ensure familiarize familiarise yourself kindly reread re action actions taking modifying
    modification modifications setup anyone everyone so directly actual real previously was were itself kind please cross
    universal unified once per get given very attention pay close closely mind keep want looking aider cline opencode windsurf
    part carry carries ones`,
};

/** What a pointer may say that it points at: "see AGENTS.md for the build commands". */
export const ENGLISH_TOPICS = `about api architecture architectural background boundaries branching build building ci command
  commands commit commits constraints contribution database debugging decisions definitions dependencies deployment design
  dev developer domain environment examples expectations formatting git gotchas including index key know layout lint linting migrations
  monorepo naming operational organization overview patterns pitfalls pr preferences principles procedures process quality
  regarding release releases repositories requirements rest safety security setup skills stack structure style such tech
  technical test testing tests tips tooling troubleshooting understand usage workflow workflows`;

export const OTHER_LANGUAGES: Record<string, Language> = {
  spanish: {
    directs:
      'lee lea leer leelo lean consult* sigue* siga* seguir ver vea vease ve revis* mira* usa use utiliza* remit*',
    guidance:
      'instruccion* regla* directri* convencion* guia* pauta* norma* contexto informacion detalle* verdad documentacion',
    filler: `a agente* al antes aqui archivo cada cambio* codigo comenzar completa* completo* con contiene cualquier de debe*
      del desarrollo el empezar en encuentran es esta estan este favor fichero fuente hacer ia importante la las lo los mas
      nada obtener conocer para por primero proyecto que raiz repositorio se siempre sobre su sus tarea* toda* todo* trabaj* unica y`,
  },
  portuguese: {
    directs: 'leia ler le consult* siga seguir segue veja ver confira use utilize',
    guidance: 'instruc* regra* diretriz* convenc* guia* orientac* contexto informac* detalhe* verdade documentacao',
    filler: `a agente* alterac* antes aqui arquivo as cada codigo com comecar completa* contem da das de deste desenvolvimento deve do
      dos e em esta estao este favor fazer ficheiro fonte ia importante iniciar mais mudanca* na nele neste o obter os para por primeiro
      projeto qualquer coisa que raiz repositorio sempre sobre suas tarefa* toda* todo* trabalh* unica voce`,
  },
  french: {
    directs: 'lis lisez lire lisent consult* voir vois voyez suis suivez suivre refer* report* respect* utilis*',
    guidance:
      'instruction* consigne* regle* directive* convention* guide* contexte information* detail* verite documentation',
    filler: `a abord agent* au aux avant ce ces chaque chose code commencer complet* contient d dans de depot des developpement
      doit dois devez du en est et fichier ia il important l la le les merci modification* plus pour premier projet que qui
      racine se ses sont source sur t tache* te toi toujours tous tout toute* travail* trouve* tu unique veuillez vous y`,
  },
  german: {
    directs: 'lies lese lesen siehe sieh befolg* beacht* folge* nutze verwende halte schau*',
    guidance:
      '*anweisung* *regeln *richtlinie* *konvention* *kontext information* details hinweise vorgaben anleitung* dokumentation',
    filler: `agent* alle allen allem als an anderung* arbeit* aufgabe* befinden beginn* bevor bitte code darin das datei dem den der des dich
      die dies* dort du enthalt enthaltenen erstes findest finden fur im immer in ist jede* ki mit musst projekt* repo*
      sich sie sind start* stehen steht stets und unbedingt vollstandig* vor weitere wichtig zu zuerst zum zunachst`,
  },
  italian: {
    directs: 'leggi legga leggere leggete consult* segui* vedi veda vedere usa riferimento',
    guidance: 'istruzion* regol* guida convenzion* contesto informazion* dettagli verita documentazione',
    filler: `a agent* al attivita cominciare complet* contiene cosa del della devi di e fai fare favore file fonte gli i il importante
      in iniziare l la lavor* le linee maggiori modific* nel ogni per prima progetto qualsiasi questo repository sempre si sono su sul trovano tutt*`,
  },
  dutch: {
    directs: 'lees lezen zie volg volgen raadpleeg bekijk gebruik',
    guidance: '*instructie* *regels *richtlijn* conventies context informatie details',
    filler:
      'aan alle alsjeblieft altijd begint belangrijk bestand de dit eerst elke en het in je meer met project staan taak van voor voordat werk* zijn',
  },
  polish: {
    directs: 'przeczytaj* czytaj zobacz patrz zapoznaj* stosuj sprawdz przestrzegaj postepuj',
    guidance: 'instrukcj* zasad* wytyczn* konwencj* kontekst* informacj* szczegol* szczegoł* regu*',
    filler:
      'aby agent* dla do i jest kazd* najpierw plik* po prac* projekt* prosze przed repozytorium rozpocz* sa sie tego uzyskac w wazne wiecej wszystk* z zadani* zawsze zgodnie znajduj* znajdziesz',
  },
  russian: {
    directs: 'прочит* прочти* читаи* смотри* см следуи* ознаком* изучи* использу* обрат* соблюда* диви* дотриму*',
    guidance:
      'инструкци* правил* рекомендаци* соглашени* контекст* информаци* подробност* указани* руководств* інструкці*',
    filler:
      'агент* в важно все всегда всех для его задач* из и к кажд* люб* над наход* начал* нем обязательно описан* перед по пожалуиста полн* проект* работ* репозитори* с сначала содерж* фаил* этого этом спочатку завжди початком робот* у',
  },
  turkish: {
    directs: 'oku okuyun okuyunuz bak bakın bakınız bkz izle izleyin uy uyun',
    guidance: 'talimat* kural* yonerge* bilgi* ayrıntı*',
    filler: 'baslamadan calısmaya dosya* her icin ile ilk ise lutfen once proje* tum ve yi i ye e zaman',
  },
};

/** Korean words are matched by their stem, and may take any ending that does not negate. */
export const KOREAN: Language = {
  directs: '읽 참고 참조 확인 따르 따라 따른 따를 따릅 준수 숙지 보세 보십 보라 봐',
  guidance: '지침 규칙 가이드 컨벤션 지시 내용 규약 원칙 정보 안내 컨텍스트',
  filler: `작업 전 시작 반드시 먼저 우선 항상 꼭 모든 이 그 해당 본 프로젝트 저장소 레포 리포 파일 문서 자세 상세 관련 대한 대해 공통 에이전트 코딩 코드
    개발 사항 있 주세 주십 바랍 것 합니다 한다 하세 하십 해 정의 정리 작성 되어 중요 루트 세션 전체 기준 단일 수정 변경 그리고 때 및 위 앞서`,
};

export const KOREAN_PARTICLES = /^(?:을|를|은|는|이|가|에|에서|의|와|과|로|으로|도|부터|입니다|이다|시)$/;
export const KOREAN_NEGATION = /지\s?[마말않]|없|금지|안\s?[되됩돼된]|못|[불무]필요|무시/;

/** Japanese and Chinese have no spaces: listed words are struck out, and only kana may remain. */
export const JAPANESE_AND_CHINESE: Language = {
  directs:
    '読 参照 確認 従 見 覧 遵守 参考 準拠 阅读 閱讀 读取 读 讀 参阅 參閱 参见 參見 參考 參照 查看 查阅 查閱 遵循 遵照 见 按照 为准 為準 看',
  guidance:
    '指示 ルール 規約 ガイドライン ガイド 方針 詳細 情報 規則 指針 说明 說明 规则 规范 規範 指南 指令 指引 约定 約定 信息 資訊 内容 內容 详情 詳情 准则 要求',
  filler: `作業 開始 始 前 必 最初 先 常 全 プロジェクト リポジトリ ファイル ドキュメント エージェント コーディング コード 開発 共通 記載 書 関 詳 重要 注意
    ルート 直下 タスク セッション 集約 定義 下 本 向 用 変更 行 際 時 時 请 請 在 开始 任何 任务 任務 工作 之 首先 务必 務必 必须 必須 始终 始終 总是 项目 項目 專案 仓库 倉庫
    文件 文档 檔案 文檔 所有 全部 的 并 並 和 及 其中 中 里 此 该 該 这个 這個 有关 有關 关于 關於 相关 相關 详细 详 完整 获取 獲取 了解 以 根目录 根目錄 代理 开发 開發 编码
    代码 代碼 都 均 位于 位於 更多 仔细 仔細 严格 嚴格 执行 執行 进行 進行 每次 修改 统一 一下 是 你`,
};

export const JAPANESE_OBLIGATION = /なければ(?:ならない|なりません|いけない|いけません)|必ず|まず/g;
export const JAPANESE_NEGATION = /ない|なく|ません|ず|だめ|いけ|[むる]な/;
