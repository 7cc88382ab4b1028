// The parts of the config that the rules read.

import type { Persona, Severity } from './types.ts';

export type ModelNames = Record<string, { is?: string; vendor?: string }>;

export interface GateSettings {
  vendors: number;
  veto: Severity | 'off';
}

export interface AdvisorSettings {
  model?: string;
  maxReviews: number;
  trigger: 'no_tool_call' | { pattern: string };
  minToolResults: number;
  stallTurns: number;
}

/** Which model has which role. */
export interface Roles {
  coder: { model: string };
  panel: { model: string; persona?: Persona }[];
  advisor: { model?: string };
  council: { agents: { model: string }[]; falsifier?: string; challenger?: { model: string } };
  gate: GateSettings;
  models: ModelNames;
}
