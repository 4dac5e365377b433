import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: { alias: { 'hreflint/rule': source('src/rule.ts') } },
  test: {
    globalSetup: 'test/support/build.ts',
    testTimeout: 180_000,
    hookTimeout: 60_000,
    // Most tests wait for a process or a server, so one file at a time would leave a core idle.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{conformance,cms}/**'] },
      },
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
