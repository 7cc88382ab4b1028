import { patched, setCurrentDetails, upsertSearchAttributes, workflowInfo } from '@temporalio/workflow';
import type { Admission, RunResult, Whereabouts } from '../src/rules/run.ts';

export type Details = ReturnType<typeof openDetails>;

const keyword = (name: string) => ({ name, type: 'KEYWORD' }) as const;

function index(attributes: Record<string, string | null>): void {
  upsertSearchAttributes(Object.entries(attributes).map(([name, value]) => ({ key: keyword(name), value })));
}

/** "Start Workflow Like This One" gives a run the search attributes of the one that it copies. */
export function dropCopiedAttributes(): void {
  const given = workflowInfo().typedSearchAttributes.getAll();
  const isCopy = given.some(({ key }) => key.name.startsWith('Healgate'));
  if (isCopy && patched('drop-copied-attributes'))
    index({ HealgateTarget: null, HealgateItem: null, HealgateOutcome: null });
}

/** What the Temporal UI shows of a run: search attributes, and details that the worker fills in from the record. */
export function openDetails({ ticket: { run, target, item } }: Admission) {
  const stage = (stage: string) => setCurrentDetails(JSON.stringify({ run, target, stage } satisfies Whereabouts));

  stage(item ? 'Starting' : 'Selecting an item');
  if (!item && patched('index-while-selecting')) index({ HealgateTarget: target });
  return {
    stage,
    start: (key: string) => index({ HealgateTarget: target, HealgateItem: key }),
    finish: ({ outcome }: RunResult) => index({ HealgateTarget: target, HealgateOutcome: outcome }),
  };
}
