import type { Measured } from '../report.ts';
import type { MeasureContext } from '../service.ts';
import { cli } from './cli.ts';
import { heal } from './heal.ts';
import { large } from './large.ts';
import { memory } from './memory.ts';
import { pace } from './pace.ts';
import { ready } from './ready.ts';
import { scale } from './scale.ts';
import { sweep } from './sweep.ts';
import { throughput } from './throughput.ts';
import { turn } from './turn.ts';

export const MEASURES: Record<string, { take(context: MeasureContext): Promise<Measured>; peers?: true }> = {
  heal: { take: heal, peers: true },
  pace: { take: pace, peers: true },
  throughput: { take: throughput, peers: true },
  large: { take: large, peers: true },
  turn: { take: turn },
  sweep: { take: sweep },
  ready: { take: ready },
  scale: { take: scale },
  cli: { take: cli },
  memory: { take: memory },
};
