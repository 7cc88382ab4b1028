import type { z } from 'zod';

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A field that is absent or malformed reads as undefined, and spoils no other. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
