import type { Config } from '../config/schema.ts';
import { identify } from '../rules/identity.ts';
import { seatPanel } from '../rules/panel.ts';
import type { Persona } from '../rules/types.ts';

/** A seat, which votes, or a council agent, which only reports findings. */
export interface Reviewer {
  key: string;
  name: string;
  model: string;
  role: 'seat' | 'agent';
  persona?: Persona;
}

/** Seats first, in the configured order. */
export function reviewersOf(config: Config): Reviewer[] {
  const seats = seatPanel(config).seats.map(
    ({ canonical, name, persona }): Reviewer => ({ key: canonical, name, model: name, role: 'seat', persona }),
  );
  const agents = config.council.agents.map(({ model, persona }): Reviewer => {
    const key = `agent:${identify(model, config.models).canonical}:${persona ?? 'plain'}`;
    return { key, name: `${model} (${persona ?? 'council'} agent)`, model, role: 'agent', persona };
  });
  return [...seats, ...new Map(agents.map((agent) => [agent.key, agent])).values()];
}
