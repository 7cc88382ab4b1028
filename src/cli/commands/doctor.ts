import { loadConfig } from '../../config/load.ts';
import { targetNamed } from '../../config/targets.ts';
import { counted, plain } from '../../lib/text.ts';
import { showActivity } from '../doctor/activity.ts';
import { attempt, type Diagnosis } from '../doctor/diagnosis.ts';
import { examine } from '../doctor/examine.ts';
import { configFile, type Options } from '../options.ts';
import { paint, print, report } from '../output.ts';
import { stopSignal } from '../signals.ts';

const MARKS = {
  ok: paint('green', 'ok  '),
  note: 'note',
  warning: paint('yellow', 'warn'),
  fault: paint('red', 'FAIL'),
};

export default async function doctor(name: string | undefined, options: Options): Promise<number> {
  const found: Diagnosis[] = [];
  const activity = showActivity();
  const stopping = new AbortController();
  const { signal } = stopping;
  function tell(diagnosis: Diagnosis): void {
    if (signal.aborted) return;
    found.push(diagnosis);
    activity.clear();
    const text = plain(`${diagnosis.subject}: ${diagnosis.detail}`).replaceAll('\n', '\n     ');
    if (!options.json) print(`${MARKS[diagnosis.state]} ${text}`);
  }
  const file = configFile(options);
  const config = await attempt(
    tell,
    'config',
    async () => loadConfig(file),
    () => file,
  );
  if (config) {
    const targets = name === undefined ? config.targets : [targetNamed(config, name)];
    void stopSignal().then(() => stopping.abort());
    await examine({ config, targets, tell, activity, signal }).finally(activity.close);
  }
  if (signal.aborted) return 130;

  const faults = found.filter(({ state }) => state === 'fault');
  const warnings = found.filter(({ state }) => state === 'warning').length;
  const blocked = [...new Set(faults.flatMap(({ target }) => target ?? []))].sort();
  const failed = `${counted(faults.length, 'fault')}.${blocked.length > 0 ? ` Blocked: ${blocked.join(', ')}.` : ''}`;
  const passed = warnings > 0 ? `Ready, with ${counted(warnings, 'warning')}.` : 'No faults.';
  report(options, { ok: faults.length === 0, blocked, checks: found }, () => [faults.length > 0 ? failed : passed]);
  return faults.length === 0 ? 0 : config ? 1 : 2;
}
