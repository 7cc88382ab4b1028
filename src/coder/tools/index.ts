import { z } from 'zod';
import { cutIfLong } from '../../lib/cut.ts';
import { messageOf } from '../../lib/errors.ts';
import { parseJson } from '../../lib/json.ts';
import type { ToolCall } from '../../models/messages.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { bash } from './bash.ts';
import { edit } from './edit.ts';
import { giveUp } from './give-up.ts';
import { read } from './read.ts';
import { MAX_OUTPUT, said, type Tool, type ToolOptions, type ToolOutput } from './tool.ts';
import { write } from './write.ts';

const ALL: Tool<unknown>[] = [bash, read, edit, write, giveUp];

/** Only the keywords that every provider takes: Gemini refuses `$schema` and `additionalProperties`. */
function portableSchema(input: z.ZodType) {
  const { properties = {}, required = [] } = z.toJSONSchema(input) as z.core.JSONSchema.ObjectSchema;
  const field = z.object({ type: z.enum(['string', 'integer']), description: z.string() });
  return { type: 'object' as const, properties: z.record(z.string(), field).parse(properties), required };
}

export const TOOLS = ALL.map(({ name, description, input }) => ({
  name,
  description,
  inputSchema: portableSchema(input),
}));

/** Some models quote a number, or send null for an argument that they mean to leave out. */
function asMeant(tool: string, input: unknown): unknown {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return input;
  const fields = TOOLS.find(({ name }) => name === tool)?.inputSchema.properties;
  const entries = Object.entries(input).map(([key, value]) => {
    if (fields?.[key]?.type !== 'integer' || typeof value !== 'string') return [key, value];
    return [key, /^\s*(?:null)?\s*$/.test(value) ? null : (parseJson(value) ?? value)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** Some servers leave a namespace, or the start of a template's next token, on a tool's name. */
const plainName = (name: string) =>
  name
    .replace(/^functions\.|<\|.*/gs, '')
    .trim()
    .toLowerCase();

async function dispatch(workspace: Workspace, call: Omit<ToolCall, 'id'>, options: ToolOptions) {
  const tool = ALL.find(({ name }) => name === plainName(call.name));
  if (!tool)
    return said(`There is no tool named ${call.name}. The tools are ${ALL.map(({ name }) => name).join(', ')}.`);
  const input = tool.input.safeParse(asMeant(tool.name, call.input));
  if (!input.success) return said(`Bad input for ${tool.name}:\n${z.prettifyError(input.error)}`);
  try {
    return await tool.run(workspace, input.data, options);
  } catch (error) {
    if (tool === bash) throw error;
    return said(messageOf(error));
  }
}

/** Runs one call. The model's own mistakes come back as output; only an abort or a fault of the machine throws. */
export async function runTool(
  workspace: Workspace,
  call: Omit<ToolCall, 'id'>,
  options: ToolOptions,
): Promise<ToolOutput> {
  options.signal.throwIfAborted();
  const result = await dispatch(workspace, call, options);
  return { ...result, output: result.output.trim() ? cutIfLong(result.output, MAX_OUTPUT) : '[only blank lines]' };
}
