// The overview and the run pages. They only read, and leave any other path to whoever mounts them.
import { type Context, Hono } from 'hono';
import { z } from 'zod';
import type { Config } from '../../config/schema.ts';
import { causeOf, messageOf, UsageError } from '../../lib/errors.ts';
import { html } from '../../lib/page/html.ts';
import { redactor } from '../../lib/redact.ts';
import { NoPatch, readPatchFile } from '../../run/patch.ts';
import { readReport } from '../../run/report.ts';
import type { Database } from '../../store/database.ts';
import { runNamed } from '../../store/runs.ts';
import { diffPage } from './diff.ts';
import { frame, HEADERS, type Page } from './frame.ts';
import { overviewPage, overviewQuery } from './overview.ts';
import type { RunSource } from './parts.ts';
import { itemPage, runPage } from './run.ts';
import { testsPage } from './tests.ts';
import { turnPage } from './transcript.ts';

interface Sources {
  db: Database;
  /** The config as it now stands. It may throw. */
  config(): Config | undefined;
  /** Values that must not be shown. */
  secrets(): string[];
  /** The namespace to link to, if a Temporal UI is served at the same origin. */
  namespace?: string;
}

const whole = z.coerce.number().int().min(0).max(1e9);
const runQuery = z.object({ round: whole.min(1).optional(), from: whole.default(0), q: z.string().default('') });

function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new UsageError(`This address is not understood. ${z.prettifyError(error)}`);
  return data;
}

export function pages({ db, config, secrets, namespace }: Sources): Hono {
  const app = new Hono();
  const send = (c: Context, page: Page, status: 200 | 404 | 503 = 200) =>
    c.html(frame(page, namespace), status, HEADERS);
  const runOf = async (c: Context) => (await runNamed(db, c.req.param('id') ?? '')).id;

  /** A page that is made from a run's report. */
  function ofRun(path: string, make: (source: RunSource, c: Context) => Page | Promise<Page>) {
    app.get(`/runs/:id${path}`, async (c) => {
      const query = parsed(runQuery, c.req.query());
      const run = await readReport(db, await runOf(c), secrets());
      return send(c, await make({ db, run, secrets: secrets(), namespace, ...query }, c));
    });
  }

  app.get('/', async (c) => send(c, await overviewPage(db, config, parsed(overviewQuery, c.req.query()))));
  ofRun('', runPage);
  ofRun('/item', itemPage);
  ofRun('/diff', diffPage);
  ofRun('/tests/:report{[0-9a-f-]+}', (source, c) => testsPage(source, c.req.param('report') ?? ''));
  ofRun('/turns/:seq', (source, c) => turnPage(source, parsed(whole, c.req.param('seq'))));

  app.get('/runs/:id/patch', async (c) => {
    const [id, { round }] = [await runOf(c), parsed(runQuery, c.req.query())];
    const { bytes } = await readPatchFile(db, id, { round, secrets: secrets() });
    const download = { 'content-type': 'text/x-diff', 'content-disposition': `attachment; filename="${id}.patch"` };
    return c.body(new Uint8Array(bytes), 200, { ...HEADERS, ...download });
  });

  return app.onError((error, c) => {
    const isAbsent = error instanceof UsageError || error instanceof NoPatch;
    const title = isAbsent ? 'Not found' : 'The record cannot be read';
    const body = html`<h1>${title}</h1><p>${isAbsent ? messageOf(error) : redactor(secrets())(causeOf(error))}</p>`;
    return send(c, { title, body }, isAbsent ? 404 : 503);
  });
}
