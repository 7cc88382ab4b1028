import { defaultPayloadConverter, type Payload, type PayloadCodec } from '@temporalio/common';
import { z } from 'zod';
import { causeOf } from '../lib/errors.ts';
import { reviewersOf } from '../review/reviewers.ts';
import type { Whereabouts } from '../rules/run.ts';
import type { Services } from '../run/services.ts';
import { readRunAnswers } from '../store/answers.ts';
import { readRunFacts } from '../store/run-report.ts';
import { readRun } from '../store/runs.ts';
import { reservedByRun } from '../store/spend.ts';
import { detailsText, type Story, unreadText } from './details-text.ts';

/** How the SDK begins its answer to the UI's query for a heal's details. */
const METADATA = Buffer.from('{"definition":{"type":"heal",');
const whereabouts = z.object({ run: z.string(), target: z.string(), stage: z.string() });

/**
 * Fills in a heal's details as they leave the worker, from the audit record. A workflow could only know what its history
 * holds, which would be model and repository text, and a cost that is out of date.
 */
export function detailsCodec(services: Services, hasPages: boolean): PayloadCodec {
  async function fillIn(payload: Payload): Promise<Payload> {
    if (!payload.data || !METADATA.equals(payload.data.subarray(0, METADATA.length))) return payload;
    const metadata = defaultPayloadConverter.fromPayload<{ currentDetails?: unknown }>(payload);
    const found = whereaboutsIn(metadata.currentDetails);
    if (!found) return payload;
    const where = { ...found, hasPages };
    const text = await readStory(services, where.run).then(
      (story) => detailsText(where, story),
      (error) => unreadText(where, causeOf(error)),
    );
    return defaultPayloadConverter.toPayload({ ...metadata, currentDetails: services.redact(text) });
  }
  return { encode: (payloads) => Promise.all(payloads.map(fillIn)), decode: async (payloads) => payloads };
}

/** A heal whose input was turned down has none. */
function whereaboutsIn(details: unknown): Whereabouts | undefined {
  try {
    return whereabouts.parse(JSON.parse(String(details)));
  } catch {
    return undefined;
  }
}

async function readStory({ db, snapshots }: Services, run: string): Promise<Story> {
  const row = await readRun(db, run);
  const [{ head, lists }, answers, reservedUsd, { config }] = await Promise.all([
    readRunFacts(db, run),
    readRunAnswers(db, run),
    reservedByRun(db, run),
    snapshots.read(row.configId),
  ]);
  return { row, head, lists, answers, reservedUsd, reviewers: reviewersOf(config) };
}
