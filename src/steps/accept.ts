import { millis } from '../config/schema.ts';
import { targetNamed } from '../config/targets.ts';
import { UsageError } from '../lib/errors.ts';
import { type Item, issueItem, issueOf, pullItem, runIdOf, taskItem } from '../rules/item.ts';
import type { Admission, Ticket } from '../rules/run.ts';
import { FROM_TEMPORAL, INPUT_HINT, parseInput, requestInput } from '../run/input.ts';
import { openRecord } from '../run/record.ts';
import type { Services } from '../run/services.ts';
import { newBatch } from '../store/batch.ts';
import { recordSelecting } from '../store/claims.ts';
import type { Database } from '../store/database.ts';
import { readPulls } from '../store/pulls.ts';
import { findRequest, takeRequest } from '../store/requests.ts';

const HOUR = 3_600_000;

/** Validates a workflow's input and ties the run to the config as it stands. */
export async function accept(
  services: Services,
  input: unknown,
  workflow: { workflowId: string; runId: string; scheduled: boolean },
): Promise<Admission> {
  const run = runIdOf(workflow.runId);
  const stored = requestInput.safeParse(input).data;
  const request = stored
    ? ((await takeRequest(services.db, stored.request, run)) ?? (await copyOf(services, stored.request)))
    : await direct(services, input, workflow.scheduled);
  const { config } = await services.snapshots.read(request.configId);
  const target = targetNamed(config, request.target);
  const { issue, pull, taskHash, hintHash, configId, dryRun, actor, origin } = request;
  if ((issue || pull) && !target.forge)
    throw new UsageError(
      `Target ${target.name} has no forge, so no ${issue ? 'issues' : 'pull requests'}. Give a task instead.`,
    );

  const ticket: Ticket = {
    run,
    configId,
    target: target.name,
    item: pull
      ? await itemOfPull(services.db, target.name, pull)
      : issue
        ? issueItem(issue)
        : taskHash
          ? taskItem(taskHash)
          : undefined,
    taskHash: taskHash ?? undefined,
    hintHash: hintHash ?? undefined,
    dryRun,
    trigger: workflow.scheduled ? 'schedule' : 'operator',
    actor,
    origin,
    workflowId: workflow.workflowId,
    temporalRunId: workflow.runId,
    startedAt: new Date().toISOString(),
  };
  if (!ticket.item) {
    const batch = newBatch(services.db);
    recordSelecting(batch, openRecord(batch, ticket, config));
    await batch.commit();
  }
  // The longest step is a round of coding or of challenging, with setup and each check run twice in each of three phases.
  const workMs = Math.max(
    millis(config.coder.timeout),
    millis(config.council.challenger?.timeout ?? config.coder.timeout),
  );
  const stepTimeoutMs = HOUR + workMs + millis(target.timeout) * (2 + 6 * target.checks.length);
  return { ticket, host: services.host, stepTimeoutMs };
}

async function direct(services: Services, input: unknown, scheduled: boolean) {
  const { task, hint, ...request } = parseInput(input);
  const { configId } = await services.snapshots.ensure(services.config());
  const batch = newBatch(services.db);
  const taskHash = task && batch.text(services.redact(task));
  const hintHash = hint && batch.text(services.redact(hint));
  await batch.commit();
  const by = scheduled ? { actor: 'healgate', origin: 'sweep' } : FROM_TEMPORAL;
  return { ...request, ...by, configId, taskHash, hintHash };
}

/** A request that has had its run is asked again, under today's config unless its target is a checkout. */
async function copyOf(services: Services, id: string) {
  const request = await findRequest(services.db, id);
  if (!request) throw new UsageError(`This database has no request ${id}. ${INPUT_HINT}`);
  const { configId } = request.adHoc ? request : await services.snapshots.ensure(services.config());
  return { ...request, ...FROM_TEMPORAL, configId };
}

/** A revision is more work on the item that its pull request is for. */
async function itemOfPull(db: Database, target: string, number: number): Promise<Item> {
  const [known] = await readPulls(db, { target, number });
  return known ? { key: known.pull.item, issue: issueOf(known.pull.item), pull: number } : pullItem(number);
}
