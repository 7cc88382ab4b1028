import { defineConfig } from 'vitest/config';

const ON_THE_STACK = ['test/{e2e,store,eval}/**/*.test.ts'];
/** Apart from `npm test`, which needs nothing that it cannot install without root. */
const IN_A_BROWSER = ['test/e2e/{door-browser,pages,ui,ui-service}.test.ts'];
/** Apart from `npm test`, which stays under five minutes: these take many heals, crashes or time-outs each. */
const SLOW = [
  'test/e2e/{brakes,chaos,cheats,confirm,crowd,doctor,durability,durability-steps,forge,reports,requests}.test.ts',
  'test/e2e/{revisions,scale,schedules,services,stalls,strangers,sweep,unattended,workers}.test.ts',
  'test/{forge/gitea,stack/stack,workspace/conda}.test.ts',
];
const timeouts = { testTimeout: 90_000, hookTimeout: 120_000 };
const onTheStack = { ...timeouts, globalSetup: 'test/support/shared-stack.ts' };

export default defineConfig({
  test: {
    // Most of a test's time goes to waiting on other processes.
    maxWorkers: 3,
    maxConcurrency: 4,
    projects: [
      {
        test: {
          name: 'parts',
          include: ['test/**/*.test.ts'],
          exclude: [...ON_THE_STACK, ...SLOW, 'test/{engines,runners,upgrade}/**'],
          isolate: false,
          unstubEnvs: true,
          setupFiles: 'test/support/fresh-modules.ts',
          ...timeouts,
        },
      },
      { test: { name: 'stack', include: ON_THE_STACK, exclude: [...IN_A_BROWSER, ...SLOW], ...onTheStack } },
      { test: { name: 'slow', include: SLOW, ...onTheStack, testTimeout: 300_000 } },
      { test: { name: 'ui', include: IN_A_BROWSER, ...onTheStack } },
    ],
  },
});
