/** A tool that keeps a block in CLAUDE.md up to date, and adds it again where it is missing. */
export interface BlockWriter {
  name: string;
  marker: string;
  /** Its settings file, and what that says where the tool writes for Claude Code. */
  settings: string;
  forClaude: RegExp;
  remedy: string;
  /** A new file of settings that sends the block to AGENTS.md, for the versions that a manifest shows to read it. */
  redirect?: { path: string; text: string; manifest: string; versions: RegExp };
}

/** Laravel lays this over the package's defaults key by key, so it needs no other setting. */
const BOOST_CONFIG = `<?php

declare(strict_types=1);

return [
    'agents' => [
        'claude_code' => [
            'guidelines_path' => 'AGENTS.md',
        ],
    ],
];
`;

export const BLOCK_WRITERS: BlockWriter[] = [
  {
    name: 'Laravel Boost',
    marker: '<laravel-boost-guidelines>',
    settings: 'boost.json',
    forClaude: /"claude_?code"/,
    remedy: 'In config/boost.php, set agents.claude_code.guidelines_path to AGENTS.md.',
    redirect: {
      path: 'config/boost.php',
      text: BOOST_CONFIG,
      manifest: 'composer.json',
      // Version 1 has the setting under another key.
      versions: /"laravel\/boost":\s*"[\^~]?2\./,
    },
  },
];
