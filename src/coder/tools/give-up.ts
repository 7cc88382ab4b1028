import { z } from 'zod';
import type { Tool } from './tool.ts';

export const giveUp: Tool<{ reason: string }> = {
  name: 'give_up',
  description: 'Ends the work with no change. Use it when the item cannot be fixed honestly from here.',
  input: z.object({
    reason: z.string().trim().min(1).describe('What stands in the way, for the person who takes over'),
  }),
  run: async (_workspace, { reason }) => ({ output: 'You have given up.', gaveUp: reason }),
};
