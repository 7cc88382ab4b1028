import { chmodSync, lutimesSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { localPath } from '../../git/remote.ts';
import { bytesOf, raw, recordsOf } from '../../git/trees.ts';
import { Stop } from '../../rules/outcome.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Machine } from '../machine.ts';
import { openProjectRunner, type Project, type RunnerPlan, showIndex } from '../project.ts';
import { keepOnlyCaches } from './home.ts';
import { wasRead } from './inputs.ts';

const CERTIFICATES =
  /^(SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CA(INFO|PATH)|PIP_CERT|CARGO_HTTP_CAINFO|npm_config_cafile)$/i;
const ROUTES =
  /^((https?|all|no)_proxy|npm_config_registry|COREPACK_(NPM_REGISTRY|INTEGRITY_KEYS)|PIP_(NO_INDEX|TRUSTED_HOST)|GO(PROXY|PRIVATE|NOSUMDB|SUMDB))$/i;
/** Lists of places to find packages, each of which may be a folder. */
const INDEXES = /^((PIP|UV)_((EXTRA_)?INDEX_URL|FIND_LINKS)|UV_DEFAULT_INDEX)$/;
/** A shorter value is no credential, and blanking it everywhere would wreck what setup installed. */
const SHORTEST_SECRET = 8;

/** Base64 spells a value in three ways, by how many bytes come before it, as in `user:token`. */
function inBase64(secret: string): string[] {
  return [0, 1, 2].map((before) => {
    const bytes = Buffer.concat([Buffer.alloc(before), Buffer.from(secret)]);
    return bytes.toString('base64').slice(Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}

const folderNamedBy = (place: string) => (/^(\/|file:\/\/\/)/.test(place) && localPath(place)) || [];

function setupEnvOf({ machine, target }: Project) {
  const env: Record<string, string> = {};
  const secrets: string[] = [];
  const paths: string[] = [];
  for (const [name, value] of Object.entries(machine.env)) {
    const wanted = target.setupEnv.includes(name);
    const inherited = !(name in target.env) && [CERTIFICATES, ROUTES, INDEXES].some((kind) => kind.test(name));
    if (value === undefined || !(wanted || inherited)) continue;
    env[name] = value;
    if (INDEXES.test(name)) paths.push(...value.split(/[\s,]+/).flatMap(folderNamedBy));
    if (CERTIFICATES.test(name)) paths.push(...value.split(':').filter((path) => isAbsolute(path)));
    else if (wanted) secrets.push(...value.split(/\r?\n/));
    for (const [, login = ''] of value.matchAll(/:\/\/([^/\s]*)@/g))
      secrets.push(login, login.slice(login.indexOf(':') + 1));
  }
  const unset = target.setupEnv.find((name) => !(name in env));
  if (unset) throw new Stop('bad_config', `The setup of ${target.name} needs ${unset}. Set it where healgate runs.`);
  const forms = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      Buffer.from(secret).toString('base64'),
      ...inBase64(secret),
    ]);
  return { env, paths, secrets: [...new Set(forms)].sort((a, b) => b.length - a.length) };
}

/** Blanks the secrets wherever setup wrote them, keeping each file's length. Grep follows no link. */
async function scrub({ commands }: Machine, folders: string[], secrets: string[]): Promise<void> {
  if (secrets.length === 0) return;
  await commands.output(['chmod', '-R', 'u+rX', ...folders]);
  const search = 'printf "%s\\n" "$SECRETS" | grep -rlF --null -D skip -f - -- "$@"; [ $? -le 1 ]';
  const found = await commands.output(['sh', '-c', search, 'scrub', ...folders], {
    env: { SECRETS: secrets.join('\n') },
  });
  for (const path of recordsOf(found).map(bytesOf)) {
    const content = readFileSync(path);
    for (const secret of secrets.map((each) => bytesOf(raw(each)))) {
      for (let at = content.indexOf(secret); at >= 0; at = content.indexOf(secret, at + secret.length)) {
        content.fill('*', at, at + secret.length);
      }
    }
    const { mode } = statSync(path);
    chmodSync(path, mode | 0o200);
    writeFileSync(path, content);
    chmodSync(path, mode);
  }
}

/**
 * Runs the target's setup on the checkout in `plan.folder`, calls `inspect` before anything else reads the result,
 * and then takes the secrets out of it. `readHistory` says whether setup read git's objects or its index.
 */
export async function runSetup<T>(
  project: Project,
  sandbox: Sandbox,
  plan: Omit<RunnerPlan, 'origin'> & { command: string; index: Buffer; signal: AbortSignal },
  inspect: (seen: { readHistory: boolean }) => Promise<T>,
): Promise<T> {
  const { machine, target } = project;
  const { env, secrets, paths } = setupEnvOf(project);
  const runner = openProjectRunner(project, sandbox, {
    ...plan,
    origin: await project.remote.origin(),
    setupPaths: paths,
  });
  showIndex(runner, plan.index);
  const git = runner.gitFolder;
  const history = ['objects/info/alternates', 'index'].map((name) => join(git, name));
  for (const file of history) lutimesSync(file, 0, new Date());
  machine.open.add(runner);
  const sink = project.follow?.(plan.command);
  const result = await runner.exec(plan.command, { env, signal: plan.signal, sink }).finally(async () => {
    await runner.close();
    machine.open.delete(runner);
  });
  if (result.exitCode !== 0) {
    const tail = secrets.reduce((text, secret) => text.replaceAll(secret, '***'), result.output).slice(-3000);
    const how = result.timedOut
      ? `did not finish within ${target.timeout}, its \`timeout\``
      : `failed with exit code ${result.exitCode}`;
    const mend =
      result.exitCode === 127 ? '\nName the missing program in `tools`, or put it on PATH where healgate runs.' : '';
    throw new Stop('setup_failed', `The setup of ${target.name} (${plan.command}) ${how}:\n${tail.trim()}${mend}`);
  }
  const readHistory = history.some(wasRead);
  for (const path of [git, join(plan.folder, 'tmp')]) await machine.commands.remove(path);
  rmSync(join(plan.folder, 'job'), { recursive: true });
  const found = await inspect({ readHistory });
  if (target.setupEnv.length > 0 || secrets.length > 0)
    await keepOnlyCaches(machine, join(plan.folder, 'home'), sandbox.toolchains.downloads);
  await scrub(machine, [join(plan.folder, 'workspace'), join(plan.folder, 'home')], secrets);
  return found;
}
