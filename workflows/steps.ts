import { ActivityCancellationType, proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import type { HostedSteps, QuickSteps, SharedSteps } from '../activities/contract.ts';

const WATCHED = {
  heartbeatTimeout: '8s',
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
} as const;

/** Their only likely fault is a database outage, which the retries wait out for about an hour. */
export const quick = proxyLocalActivities<QuickSteps>({
  startToCloseTimeout: '1m',
  localRetryThreshold: '5s',
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  retry: { initialInterval: '200ms', maximumInterval: '30s', maximumAttempts: 120 },
});

export const shared = (summary: string) =>
  proxyActivities<SharedSteps>({
    ...WATCHED,
    summary,
    startToCloseTimeout: '6h',
    // About two minutes, as for a hosted step. A frozen worker's open polls can swallow tries for one.
    retry: { initialInterval: '1s', maximumAttempts: 8 },
  });

/** Temporal tries these once: a retry needs a new lease, and perhaps a new worker. */
export const hosted = (summary: string, taskQueue: string, timeoutMs: number) =>
  proxyActivities<HostedSteps>({
    ...WATCHED,
    summary,
    taskQueue,
    scheduleToStartTimeout: '8s',
    startToCloseTimeout: timeoutMs,
    retry: { maximumAttempts: 1 },
  });
