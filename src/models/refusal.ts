import { z } from 'zod';
import { lenient } from '../lib/json.ts';

const words = lenient(z.string());
const stopped = { stop_details: lenient(z.object({ category: words, explanation: words })) };
const response = z.object({
  ...stopped,
  delta: lenient(z.object(stopped)),
  incomplete_details: lenient(z.object({ reason: words })),
  promptFeedback: lenient(z.object({ blockReason: words, blockReasonMessage: words })),
  candidates: lenient(z.array(z.object({ finishReason: words, finishMessage: words }))),
  choices: lenient(z.array(z.object({ finish_reason: words, message: lenient(z.object({ refusal: words })) }))),
});

/** Why a reply was a refusal, from a response or a stream's event in any protocol. Empty if it does not say. */
export function refusalIn(body: unknown): string {
  const raw = response.safeParse(body).data;
  const choice = raw?.choices?.[0];
  const details =
    raw?.stop_details ??
    raw?.delta?.stop_details ??
    raw?.incomplete_details ??
    raw?.promptFeedback ??
    raw?.candidates?.[0];
  const parts = [...Object.values(details ?? {}), choice?.message?.refusal ?? choice?.finish_reason];
  return parts.filter(Boolean).join(': ').slice(0, 500);
}
