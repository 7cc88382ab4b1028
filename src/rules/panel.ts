import { identify, mayBeSame, repeatsName } from './identity.ts';
import type { Reason } from './outcome.ts';
import type { Roles } from './settings.ts';
import type { Persona } from './types.ts';

export interface Seat {
  /** As configured: the route and the id that goes on the wire. */
  name: string;
  canonical: string;
  vendor: string | null;
  router: boolean;
  persona?: Persona;
}

interface PanelRefusal {
  reason: Reason;
  message: string;
  /** The config key at fault. */
  path: (string | number)[];
}

type Panel = Pick<Roles, 'panel' | 'models'>;

/** One seat for each canonical id, in order. `folded` lists each later spelling with the seat that it went into. */
export function seatPanel(config: Panel): { seats: Seat[]; folded: { name: string; into: string }[] } {
  const seats = new Map<string, Seat>();
  const folded: { name: string; into: string }[] = [];
  for (const { model, persona } of config.panel) {
    const { id: name, canonical, vendor, router } = identify(model, config.models);
    if (!name) continue;
    const first = seats.get(canonical);
    if (first) folded.push({ name, into: first.name });
    else seats.set(canonical, { name, canonical, vendor, router, ...(persona && { persona }) });
  }
  return { seats: [...seats.values()], folded };
}

/** Every reason for which these models must not start a run. */
export function panelRefusals(config: Roles): PanelRefusal[] {
  const { models, council } = config;
  const coder = config.coder.model;
  const refusals: PanelRefusal[] = [];
  const refuse = (reason: Reason, path: PanelRefusal['path'], message: string) =>
    refusals.push({ reason, message, path });

  const { seats } = seatPanel(config);
  const vendors = knownVendors(seats);
  const needed = Math.max(2, config.gate.vendors);
  if (seats.length === 0) {
    refuse('no_seats', ['panel'], 'The panel has no seats. Name models from at least two vendors.');
  } else if (vendors < needed) {
    const list = seats.map((seat) => `${seat.name} (${seat.vendor ?? 'unresolved'})`).join(', ');
    const mend = "Add another vendor's model, or give an unresolved one its vendor under `models`.";
    refuse('bad_panel', ['panel'], `The panel needs ${needed} known vendors and has ${vendors}: ${list}. ${mend}`);
  }
  if (identify(coder, models).router) {
    const message = `The coder ${coder} is a router, so it could be served by one of its own reviewers. Pin one model.`;
    refuse('bad_panel', ['coder'], message);
  }

  const keepApart = (
    role: string,
    author: string | undefined,
    post: string,
    name: string,
    path: PanelRefusal['path'],
  ) => {
    if (!author || !mayBeSame(author, name, models)) return;
    const certain = identify(author, models).canonical === identify(name, models).canonical;
    const mend = certain ? 'Choose another model.' : 'Name an exact model, or say which it is under `models`.';
    const verb = certain ? 'is' : 'may be';
    refuse('self_review', path, `The ${post} ${name} ${verb} the same model as the ${role} ${author}. ${mend}`);
  };
  config.panel.forEach(({ model }, index) => {
    keepApart('coder', coder, 'seat', model, ['panel', index]);
    keepApart('advisor', config.advisor.model, 'seat', model, ['advisor', 'model']);
  });
  council.agents.forEach(({ model }, index) => {
    keepApart('coder', coder, 'council agent', model, ['council', 'agents', index]);
  });
  if (council.falsifier) keepApart('coder', coder, 'falsifier', council.falsifier, ['council', 'falsifier']);
  if (council.challenger) {
    const [{ model }, path] = [council.challenger, ['council', 'challenger']];
    keepApart('coder', coder, 'challenger', model, path);
    if (identify(model, models).router)
      refuse('bad_panel', path, `The challenger ${model} is a router, so the coder could serve it. Pin one model.`);
  }
  return refusals;
}

/** Everything that makes the panel less independent than its size suggests. */
export function panelWarnings(config: Roles): string[] {
  const { seats } = seatPanel(config);
  const coder = identify(config.coder.model, config.models);
  const required = majority(seats.length);
  const warnings: string[] = [];
  for (const vendor of new Set(seats.map((seat) => seat.vendor))) {
    const held = seats.filter((seat) => seat.vendor === vendor).length;
    if (vendor && held >= required) {
      warnings.push(`${vendor} holds ${held} of ${seats.length} seats, and ${required} passes make a majority.`);
    }
  }
  seats.forEach((seat, index) => {
    if (!seat.vendor) {
      const cause = seat.router ? 'is a router and has no vendor' : 'has no known vendor';
      warnings.push(`The seat ${seat.name} ${cause}, so its pass never counts as a distinct vendor's.`);
    } else if (seat.vendor === coder.vendor) {
      warnings.push(`The seat ${seat.name} shares the coder's vendor, ${seat.vendor}.`);
    }
    const twin = seats.slice(0, index).find((other) => mayBeSame(other.name, seat.name, config.models));
    if (twin) warnings.push(`The seats ${twin.name} and ${seat.name} may be the same model.`);
  });
  return warnings;
}

/** A response that repeats the coder's wire id means the coder, whatever that id would mean on another route. */
function wrote(model: string, authors: string[], config: Roles): boolean {
  const coder = config.coder.model;
  return authors.some((author) => mayBeSame(repeatsName(coder, author) ? coder : author, model, config.models));
}

/** The first seat that is, or may be, one of the models that served the coder's turns. */
export function authorOnPanel(authors: string[], config: Roles): Seat | undefined {
  return seatPanel(config).seats.find((seat) => wrote(seat.name, authors, config));
}

/** Why a router seat's answer cannot count, if it cannot. `othersServed` are the models that answered for other seats. */
export function routerConflict(
  seat: Seat,
  served: string | undefined,
  authors: string[],
  config: Roles,
  othersServed: string[] = [],
): string | undefined {
  if (!seat.router || !served) return undefined;
  const servedBy = `The router ${seat.name} was served by ${served}`;
  if (wrote(served, [config.coder.model, ...authors], config)) return `${servedBy}, which wrote the patch.`;
  const others = [...seatPanel(config).seats.map((other) => other.name), ...othersServed];
  const twin = others.find((other) => mayBeSame(other, served, config.models));
  return twin && `${servedBy}, which already has a vote as ${twin}.`;
}

/** Whether the rest of the panel could still approve a patch. */
export function canApproveWithout(config: Roles, absent: string[]): boolean {
  const { seats } = seatPanel(config);
  const rest = seats.filter(({ name }) => !absent.includes(name));
  return rest.length >= majority(seats.length) && knownVendors(rest) >= config.gate.vendors;
}

export function majority(seats: number): number {
  return Math.floor(seats / 2) + 1;
}

export function knownVendors(seats: Seat[]): number {
  return new Set(seats.flatMap((seat) => seat.vendor?.replace(/[-.]/g, '') ?? [])).size;
}
