// Builds dist/: the command, split so that each subcommand loads only its own code, the bridge and the workflows.
import { mkdir, writeFile } from 'node:fs/promises';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'esbuild';

// Chunks are named by content and old ones are left, so a rebuild does not break a command that is running.
const outdir = 'dist';
await mkdir(outdir, { recursive: true });

/**
 * zod brings its messages in some sixty languages, which every command that reads a config would parse.
 * @type {import('esbuild').Plugin}
 */
const englishOnly = {
  name: 'english-only',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\/zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

const command = build({
  entryPoints: { healgate: 'src/cli/main.ts', bridge: 'src/service/stack/bridge.ts' },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: [
    // These hold native code, or find their own files at run time.
    ...['activity', 'core-bridge', 'envconfig', 'testing', 'worker'].map((name) => `@temporalio/${name}`),
    ...['pg-native', 'pino', 'undici', '@secretlint/*'],
    // It is slow to load, so the bundled client shares it with the worker.
    '@temporalio/proto',
  ],
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  plugins: [englishOnly],
  logLevel: 'warning',
});
const workflows = bundleWorkflowCode({
  workflowsPath: new URL('../workflows/index.ts', import.meta.url).pathname,
  logger: new DefaultLogger('WARN'),
});
await Promise.all([command, workflows.then(({ code }) => writeFile(`${outdir}/workflows.js`, code))]);
