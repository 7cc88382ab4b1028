import { defineConfig } from 'vitest/config';
import { packagePath } from '../../src/lib/paths.ts';

export default defineConfig({
  root: packagePath(),
  test: { include: ['test/upgrade/*.test.ts'], testTimeout: 300_000, hookTimeout: 600_000 },
});
