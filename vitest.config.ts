import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// All but the portable tests need symbolic links, sh and make.
const main = process.platform === 'win32' ? [] : ['test/**/*.test.ts'];
const slowSetUp = { hookTimeout: 600_000 };

export default defineConfig({
  test: {
    testTimeout: 120_000,
    maxWorkers: availableParallelism(),
    globalSetup: 'test/support/set-up.ts',
    projects: [
      // Loading the program anew for each file would take a quarter of the run.
      {
        extends: true,
        test: { name: 'main', include: main, exclude: ['test/{clients,package,portable}/**'], isolate: false },
      },
      { extends: true, test: { name: 'portable', include: ['test/portable/*.test.ts'] } },
      { extends: true, test: { name: 'clients', include: ['test/clients/*.test.ts'], ...slowSetUp } },
      { extends: true, test: { name: 'package', include: ['test/package/*.test.ts'], ...slowSetUp } },
    ],
  },
});
