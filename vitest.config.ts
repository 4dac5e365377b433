import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** They start a real browser, Redis, web server or package manager. */
const WITH_PROGRAMS = [
  'report/html',
  'report/html-editing',
  'report/html-exploring',
  'document/render',
  'document/redis',
  'redirects/servers',
  'gate/login-programs',
  'recipes',
].map((name) => `test/${name}.test.ts`);

const WITH_GENERATORS = 'test/generators/builds.test.ts';

/** They replace modules, so they need a worker of their own. */
const WITH_MOCKS = ['test/external/connections.test.ts'];

export default defineConfig({
  resolve: { alias: { 'hreflint/rule': source('src/rule.ts') } },
  test: {
    globalSetup: 'test/support/build.ts',
    testTimeout: 180_000,
    hookTimeout: 60_000,
    // Most tests wait for a process or a server, so one file at a time would leave a core idle.
    maxWorkers: 3,
    // A worker loads and compiles the product once, not once for each file.
    isolate: false,
    // Node loads the build as it is.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{conformance,cms}/**', WITH_GENERATORS, ...WITH_PROGRAMS, ...WITH_MOCKS],
        },
      },
      { extends: true, test: { name: 'unit-mocked', include: WITH_MOCKS, isolate: true } },
      { extends: true, test: { name: 'programs', include: WITH_PROGRAMS } },
      { extends: true, test: { name: 'generators', include: [WITH_GENERATORS] } },
      { extends: true, test: { name: 'conformance', include: ['test/conformance/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'cms',
          include: ['test/cms/*.test.ts'],
          globalSetup: 'test/cms/serve.ts',
          fileParallelism: false,
          testTimeout: 900_000,
        },
      },
    ],
  },
});
