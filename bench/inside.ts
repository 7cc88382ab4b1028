// Takes one measure, inside the namespaces that isolate.ts made.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { MEASURES } from './measures/index.ts';
import { startModels } from './models.ts';

const [name = '', scratch = '', quick] = process.argv.slice(2);
const measure = MEASURES[name];
assert(measure && process.ppid === 1, 'Start the benchmark with bench/main.ts.');
assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'The benchmark must have no network but loopback.');

const measured = await measure.take({ scratch, quick: quick === 'true', models: await startModels() });
writeFileSync(join(scratch, 'measured.json'), JSON.stringify(measured));
process.exit();
