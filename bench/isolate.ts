import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { packagePath } from '../src/lib/paths.ts';
import { run } from '../src/lib/processes.ts';
import type { Measured } from './report.ts';

/** Not /tmp, which is often in memory, where fsync costs nothing. */
export const SCRATCH_ROOT = '/var/tmp';
const MEASURE_MS = 20 * 60_000;

/**
 * Runs one measure with only loopback for a network. It has its own process ids too, so that nothing it starts
 * outlives it and /proc lists its processes alone.
 */
export async function runIsolated(measure: string, quick: boolean, signal: AbortSignal): Promise<Measured> {
  const scratch = mkdtempSync(join(SCRATCH_ROOT, 'healgate-bench-'));
  const isRoot = process.getuid?.() === 0;
  const { PATH, XDG_CACHE_HOME, BENCH_PROFILE } = process.env;
  const argv = [
    ...(isRoot ? [] : ['--map-current-user', '--keep-caps']),
    ...['--net', '--ipc', '--pid', '--kill-child', '--mount-proc', 'sh', '-ec'],
    // The shell stays as process 1 to reap orphans. A killed Postgres would leave files in the machine's /dev/shm.
    'ip link set lo up; mount -t tmpfs shm /dev/shm; "$@"; exit',
    // bubblewrap refuses an ordinary user who holds capabilities.
    ...['sh', ...(isRoot ? [] : ['setpriv', '--inh-caps=-all', '--ambient-caps=-all'])],
    ...[process.execPath, '--import', 'tsx', packagePath('bench', 'inside.ts'), measure, scratch, String(quick)],
  ];
  const child = spawn('unshare', argv, {
    cwd: packagePath(),
    env: {
      PATH: `${dirname(process.execPath)}:${PATH}:/usr/sbin:/sbin`,
      HOME: homedir(),
      XDG_CACHE_HOME,
      BENCH_PROFILE: BENCH_PROFILE && resolve(BENCH_PROFILE, measure),
    },
    stdio: ['ignore', process.stderr, process.stderr],
    signal,
    timeout: MEASURE_MS,
    killSignal: 'SIGKILL',
  });
  try {
    const [code] = await once(child, 'exit');
    if (code === null) throw new Error(`It was killed. A measure may take ${MEASURE_MS / 60_000} minutes.`);
    if (code !== 0) throw new Error(`It ended with exit code ${code}. The cause is on stderr.`);
    return JSON.parse(readFileSync(join(scratch, 'measured.json'), 'utf8'));
  } finally {
    // Overlays leave folders that even their owner may not enter, and killed processes take a moment to stop writing.
    const remove = 'chmod -R u+rwx "$1"; rm -rf "$1"';
    await run('sh', ['-c', `${remove} || { sleep 1; ${remove}; }`, 'sh', scratch]);
  }
}
