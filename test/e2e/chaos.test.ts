import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { expect, test } from 'vitest';
import { checkInvariants } from '../../chaos/invariants.ts';
import { CHECK } from '../../chaos/script.ts';
import { waitFor } from '../../chaos/watch.ts';
import { openWorld } from '../../chaos/world.ts';
import { git } from '../forge/driver.ts';
import { startGitHub } from '../support/github.ts';
import { openLab } from '../support/harness.ts';

const [lab, forge] = await Promise.all([openLab({ worker: false }), startGitHub()]);
lab.cleanup(() => forge.stop());

/** The event that a step writes last. The write is held up, and lands only once its worker is dead. */
const AT_EVENT = {
  claimed: 'started',
  'baseline-stored': 'baseline',
  verified: 'checks',
  independent: 'independence',
  decided: 'gate',
  'before-push': 'push',
  'between-push-and-pull': 'pull_request',
  finished: 'ended',
  'finished-by-the-gate': 'ended',
};
/** The request that is never answered. */
const AT_CALL = {
  'first-turn': ({ role }) => role === 'coder',
  'last-turn': ({ role, turn }) => role === 'coder' && turn === 3,
  'one-seat-out': ({ model }) => model.includes('gemini'),
  'second-round': ({ role, turn }) => role === 'coder' && turn === 4,
};
/** The state of the repository in which a check waits for good. */
const AT_CHECK = { 'in-baseline': `! ${CHECK}`, 'in-verify': CHECK };
/** The write that the forge carries out and never answers. */
const AT_WRITE = { 'pull-opened': ['token', 'pulls'], 'comment-posted': ['app', 'issues/1/comments'] };
const KINDS = { 'second-round': 'revised', 'finished-by-the-gate': 'unsound' };
const NAMES = [AT_EVENT, AT_CALL, AT_CHECK, AT_WRITE].flatMap(Object.keys);

async function holdEvents() {
  const gate = new pg.Client(lab.stack.databaseUrl);
  await gate.connect();
  const pairs = Object.entries(AT_EVENT).map(([target, kind]) => `('${target}', '${kind}')`);
  await gate.query(`
    select pg_advisory_lock(1);
    create function hold_up() returns trigger language plpgsql as
      $$ begin perform pg_advisory_xact_lock_shared(1); return null; end $$;
    create constraint trigger hold_up after insert on healgate.events deferrable initially deferred
      for each row when ((new.target, new.kind) in (${pairs})) execute function hold_up()`);
  const waiting = `select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
  return { held: async () => (await lab.sql(waiting)).length, release: () => gate.end() };
}

/** Checks wait until `folder` holds a file. Each prints its own name, so that a held write locks no other's text. */
function placeOf(name, folder) {
  const wait = AT_CHECK[name] ? `if ${AT_CHECK[name]} && [ ! -e ${folder}/go ]; then sleep 600; fi;` : '';
  return {
    name,
    via: AT_WRITE[name]?.[0] ?? (name === 'between-push-and-pull' ? 'token' : 'local'),
    settings: { checks: [`echo ${name}; ${wait} ${CHECK}`], mounts: [folder] },
  };
}

test('a kill -9 at each step boundary loses nothing and repeats nothing', { timeout: 180_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'healgate-go-'));
  const events = await holdEvents();
  const parked = new Set();
  const world = await openWorld({
    ...{ db: lab.db, temporal: lab.temporal, env: lab.env, forge, places: NAMES.map((name) => placeOf(name, folder)) },
    meddle(asked) {
      if (parked.has(asked.job) || !AT_CALL[asked.job]?.(asked)) return undefined;
      parked.add(asked.job);
      return new Promise(() => {});
    },
  });
  lab.cleanup(() => Promise.all([world.close(), events.release(), rm(folder, { recursive: true })]));
  for (const [name, [, path]] of Object.entries(AT_WRITE)) {
    const match = new RegExp(`^POST .*/${name}/${path}$`);
    forge.fail({ match, status: 'hang', after: true, meanwhile: async () => parked.add(name) });
  }

  const [first, second] = world.workers;
  await first.start();
  const runs = await Promise.all(
    NAMES.map(async (name) => world.start(await world.file({ name, kind: KINDS[name] ?? 'sound', steps: 2 }, name))),
  );
  const count = (table) => Object.keys(table).length;
  await waitFor('the calls and the writes', () => parked.size === count(AT_CALL) + count(AT_WRITE));
  await waitFor('the events', async () => (await events.held()) >= count(AT_EVENT));
  const sleepers = () => first.processes().filter(({ command }) => command === 'sleep 600');
  await waitFor('the checks', () => sleepers().length === count(AT_CHECK));

  const halfway = forge.state('between-push-and-pull');
  expect(await git(halfway.folder, ['branch', '--list', 'healgate/*'])).toContain('healgate/issue-1-');
  expect(halfway.issues.filter((issue) => issue.pull)).toEqual([]);
  await first.stop('SIGKILL');
  writeFileSync(join(folder, 'go'), '');
  await Promise.all([events.release(), second.start()]);

  const results = await Promise.all(runs.map(({ handle }) => handle.result()));
  expect(results.map(({ outcome, draft }) => ({ outcome, draft }))).toEqual(
    NAMES.map((name) => ({ outcome: KINDS[name] === 'unsound' ? 'rejected' : 'delivered', draft: false })),
  );
  expect(Object.values(await checkInvariants(world)).flat()).toEqual([]);
  const unanswered = world.asked.filter(({ stamp }) => !stamp).map(({ job }) => job);
  expect(unanswered.sort()).toEqual(Object.keys(AT_CALL).sort());

  // The checks must be able to fail.
  await git(halfway.folder, ['branch', 'healgate/stray', 'main']);
  world.asked.push({ ...world.asked.at(-1), stamp: undefined });
  expect(await checkInvariants(world)).toMatchObject({
    'no delivery without an approval of that tree': [expect.stringContaining('healgate/stray')],
    'no journalled model call repeated': [expect.stringContaining('asked again')],
  });
});
