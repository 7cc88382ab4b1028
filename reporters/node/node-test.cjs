// Listens to node:test's stream of events. A `--test-reporter` would clash with the user's own, is ignored in the
// processes that `node --test` starts, and loses what it has not yet written when a test calls process.exit().
const { existsSync } = require('node:fs');
const { resolve } = require('node:path');
const { Readable } = require('node:stream');
const { fileURLToPath } = require('node:url');
const { begin, claim, isWanted, messageOf, only } = require('./session.cjs');

const entry = process.argv[1];
const isChild = Boolean(process.env.NODE_TEST_CONTEXT);
const isUnisolated = /test-isolation[= ]none/.test(`${process.execArgv.join(' ')} ${process.env.NODE_OPTIONS}`);
const NO_RESULT = ['testTimeoutFailure', 'cancelledByParent', 'testAborted'];

const isLoaded = () => process.moduleLoadList.includes('NativeModule test');
const pathOf = (file) => (file?.startsWith('file:') ? fileURLToPath(file) : file);
/** `node --test` shows each file as a test too. */
const isFile = ({ name, file, nesting }) => nesting === 0 && resolve(String(name)) === pathOf(file);
const causeOf = (error) => (error?.code === 'ERR_TEST_FAILURE' && error.cause) || error;

function outcomeOf({ skip, todo, expectFailure, details: { error } }) {
  if (skip || todo || (expectFailure && !error)) return { status: 'skipped' };
  if (!error) return { status: 'passed' };
  return { status: NO_RESULT.includes(error.failureType) ? 'error' : 'failed', message: messageOf(causeOf(error)) };
}

/** The leaves at or below a test that has ended. Its own failure becomes theirs. */
function leavesOf(data, test, below) {
  const outcome = outcomeOf(data);
  const { error, type } = data.details;
  const failedItself = outcome.message !== undefined && error.failureType !== 'subtestsFailed';
  if (below.length === 0 && type !== 'suite') return [{ ...test, ...outcome }];
  if (!failedItself) return below;
  if (below.every(({ status }) => status === 'skipped')) return [...below, { ...test, ...outcome, status: 'error' }];
  return below.map((leaf) => (['skipped', 'failed'].includes(leaf.status) ? leaf : { ...leaf, ...outcome }));
}

let session;
/** This process only starts others, one a file, which report their own tests. */
let isParent = false;
let hasEnded = false;
let hasFailed = false;
let crash;
/** The tests that have started, outermost first, each with the leaves found below it. */
const open = [];

function onResult(type, data) {
  if (isFile(data)) {
    const { error } = data.details;
    if (error && error.failureType !== 'subtestsFailed') session.addError(pathOf(data.file), causeOf(error));
    hasFailed ||= type === 'test:fail';
    return;
  }
  if (isParent) return;
  open[data.nesting] ??= { name: data.name, file: data.file, leaves: [] };
  const test = { file: (!isChild && pathOf(open[0]?.file)) || entry, path: open.map(({ name }) => String(name)) };
  const leaves = leavesOf(data, test, open.splice(data.nesting)[0].leaves);
  hasFailed ||= leaves.some(({ message }) => message !== undefined);
  if (open.length === 0) session.add(leaves);
  else for (const leaf of leaves) open.at(-1).leaves.push(leaf);
}

function onEvent(type, data) {
  if (!session) {
    isParent = !isChild && !isUnisolated && (process.execArgv.includes('--test') || isFile(data));
    if (!isParent) claim();
    session = begin('node:test');
  }
  if (type === 'test:start' && !isFile(data)) open[data.nesting] = { name: data.name, file: data.file, leaves: [] };
  if (type === 'test:pass' || type === 'test:fail') onResult(type, data);
  if (type === 'test:plan' && data.nesting === 0) hasEnded = true;
  // What is thrown outside any test is told in this way alone.
  if (type === 'test:diagnostic' && /^(Error|Warning): /.test(data.message)) crash ??= data.message;
}

function onExit(code) {
  if (!session && !isChild && !isLoaded()) return;
  const ranNothing = !session;
  session ??= begin('node:test');
  session.add(open.flatMap(({ leaves }) => leaves));
  if (code !== 0 && !isParent && (!hasFailed || !hasEnded) && (ranNothing || hasEnded || crash)) {
    session.addError(entry ?? process.cwd(), crash ?? `Exited with code ${code} outside any test.`);
  }
  if (hasEnded || ranNothing) session.end();
}

if (isChild) {
  claim();
  if (!isWanted(entry)) process.exit(0);
} else if (only && !isUnisolated && process.execArgv.includes('--test')) {
  // Starting Node for each file, only to end it at once, would take most of a narrowed run's time.
  const { prototype } = require('node:child_process').ChildProcess;
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const isTestFile = options.envPairs?.some((pair) => pair.startsWith('NODE_TEST_CONTEXT='));
    const file = resolve(options.args.at(-1));
    const skips = isTestFile && existsSync(file) && !isWanted(file);
    return spawn.call(this, skips ? { ...options, file: '/bin/sh', args: ['sh', '-c', ':'] } : options);
  };
}

let stream;
const inherited = Object.getPrototypeOf(Readable.prototype);
Object.defineProperty(Readable.prototype, 'emit', {
  configurable: true,
  writable: true,
  value: function emit(...args) {
    const [type, data] = args;
    if (typeof type === 'string' && type.startsWith('test:') && this.constructor.name === 'TestsStream') {
      // A second stream is a runner that a test started, and so is any stream below another runner.
      if (isChild || process.env.HEALGATE_REPORTS) stream ??= this;
      if (this === stream) onEvent(type, data ?? {});
    }
    return inherited.emit.apply(this, args);
  },
});
process.on('uncaughtExceptionMonitor', (error) => {
  crash ??= error;
  // Before its first event node:test's own handler throws again, which ends the process with no `exit` event.
  const isFatal = !session && isLoaded() && process.listenerCount('uncaughtException') === 1;
  if (isFatal && process.env.HEALGATE_REPORTS) onExit(1);
});
process.on('exit', (code) => {
  if (stream || isChild || process.env.HEALGATE_REPORTS) onExit(code);
});
