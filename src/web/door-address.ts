import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureKey } from '../lib/keys.ts';
import { isAlive, type ProcessId, processId, textOf } from '../lib/processes.ts';

type DoorRecord = { process: ProcessId; origin: string; port: number };

const recordFile = (home: string) => join(home, 'door', 'door.json');

const keyFile = (home: string) => join(home, 'door', 'key');

export const doorKey = (home: string) => ensureKey(keyFile(home));

/** Whoever took the port while no door was open may have been sent the old key, or its cookie. */
export function dropOldKey(home: string): void {
  const door = lastDoor(home);
  if (door && !isAlive(door.process)) rmSync(keyFile(home), { force: true });
}

export function lastDoor(home: string): DoorRecord | undefined {
  const text = textOf(recordFile(home));
  return text ? JSON.parse(text) : undefined;
}

export function recordDoor(home: string, origin: string, port: number): void {
  const draft = `${recordFile(home)}.${randomUUID()}`;
  writeFileSync(draft, JSON.stringify({ process: processId(process.pid), origin, port }));
  renameSync(draft, recordFile(home));
}

/** The address of a page while `up` serves this state folder. It carries the key, so it is for the terminal alone. */
export function doorLink(home: string, path = '/'): string | undefined {
  const door = lastDoor(home);
  return door && isAlive(door.process) ? `${door.origin}${path}?key=${doorKey(home)}` : undefined;
}
