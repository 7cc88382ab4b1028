import { shellWord } from './commands.ts';
import type { Inferred } from './project.ts';
import { lineOf, newest } from './versions.ts';
import { commandsIn, type Job, type Service } from './workflows.ts';

const isPlainValue = (value: string) => !/\$|\p{Cc}/u.test(value);

/** As the image does, it makes one user and one database. Any password is accepted. */
function postgres(port: string, env: Service['env']): string {
  const setting = (name: string) => (/^[\w-]+$/.test(env[name] ?? '') ? env[name] : undefined);
  const user = setting('POSTGRES_USER') ?? 'postgres';
  const database = setting('POSTGRES_DB') ?? user;
  const create = `echo ${shellWord(`CREATE DATABASE "${database}"`)} | postgres --single postgres`;
  return [
    'export PGDATA="$(mktemp -d)"',
    `initdb --no-sync --auth=trust --encoding=UTF8 --username=${user}`,
    ...(database === 'postgres' ? [] : [create]),
    `exec postgres -F -p ${port}`,
  ].join(' && ');
}

const redis = (program: string) => (port: string) => `${program} --port ${port} --save '' --dir "$(mktemp -d)"`;

/** By the name of the image. */
const SERVERS = new Map([
  ['postgres', { tool: 'postgresql', port: '5432', start: postgres }],
  ['redis', { tool: 'redis-server', port: '6379', start: redis('redis-server') }],
  ['valkey', { tool: 'valkey-server', port: '6379', start: redis('valkey-server') }],
]);

/** Settings that change how tests run wherever they are set. */
const GENERAL = /^(TZ|NODE_OPTIONS)$/;
/** These describe CI's machine. */
const FOREIGN = /^(PATH|HOME|CI|TMPDIR|(LD|BASH|GIT|NPM_CONFIG|PIP)_\w+|\w+_PROXY)$/i;

/** The job's containers, and the servers of the runner's own that it starts. */
function servicesOf(job: Job): Service[] {
  const started = commandsIn(job).flatMap((command) => {
    const [, name] = /^(?=.* (?:re)?start\b)(?:systemctl|service) .*\b(postgres|redis)/.exec(command.join(' ')) ?? [];
    return name ? { name, images: [name], ports: [], env: {} } : [];
  });
  return [...job.services, ...started];
}

function serverFor({ name, images, ports, env }: Service) {
  const named = images.map((image) => /([^/:]*)(?::(\d*).*)?$/.exec(image.replace(/@.*/, '')) ?? []);
  const server = SERVERS.get(named[0]?.[1] ?? '');
  if (!server) return undefined;
  const version = newest(named.flatMap(([, , tag]) => lineOf(tag, 1)));
  const port = ports.map((mapping) => /(\d+):\d+(?:\/tcp)?$/.exec(mapping)?.[1]).find(Boolean) ?? server.port;
  return { name, port, tool: server.tool, version, command: server.start(port, env) };
}

/** The servers that a job's tests run beside, and the variables that lead the tests to them. */
export function surroundingsOf(
  job: Job | undefined,
  warn: (line: string) => void,
): Pick<Inferred, 'tools' | 'services' | 'env'> {
  if (!job) return {};
  const all = servicesOf(job).flatMap((service) => {
    const server = serverFor(service);
    if (!server)
      warn(`CI runs the tests beside ${service.images[0]}. If they need it, add it to \`tools\` and \`services\`.`);
    return server ?? [];
  });
  const servers = all.filter(({ port }, at) => all.findIndex((other) => other.port === port) === at);
  // In CI a server's host may be its service's name, and its port may be chosen at run time.
  const local = (name: string, value: string) =>
    servers.reduce((text, server) => {
      const host = /^[\w-]+$/.test(server.name) ? server.name : 'localhost';
      if (text === host && /HOST/i.test(name)) return 'localhost';
      return text
        .replace(new RegExp(`\\$\\{\\{\\s*job\\.services\\.${host}\\.ports\\[.*?\\}\\}`, 'g'), server.port)
        .replace(new RegExp(`(?<=@|://)${host}(?=(:\\d+)?(/|$))`), 'localhost');
    }, value);
  const testing = job.steps.filter(({ commands }) =>
    commands.flat().some((word) => /test|^(verify|check)$/.test(word)),
  );
  const env = testing
    .flatMap((step) => Object.entries(step.env))
    .map(([name, value]) => [name, local(name, value)] as const)
    .filter(([name, value]) => /^[A-Za-z_]\w*$/.test(name) && value !== '' && isPlainValue(value))
    .filter(([name]) => (servers.length > 0 ? !FOREIGN.test(name) : GENERAL.test(name)));
  const tools = [...new Set(servers.map(({ tool }) => tool))].map((tool) => {
    const version = newest(servers.flatMap((server) => (server.tool === tool && server.version) || []));
    return version ? `${tool}=${version}` : tool;
  });
  return { tools, services: servers.map(({ command }) => command), env: Object.fromEntries(env) };
}
