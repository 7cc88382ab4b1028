export const TASK_QUEUE = 'healgate';

/** Starts for one item share an id, so Temporal itself turns most duplicates away. The claim stops the rest. */
export const healWorkflowId = (target: string, item: string): string => `heal/${target}/${item}`;
