import { type Api, BUILT_IN, BUILT_IN_PROVIDERS } from '../config/providers.ts';
import { type Config, millis } from '../config/schema.ts';
import { UsageError } from '../lib/errors.ts';
import { identify } from '../rules/identity.ts';

export type Env = Record<string, string | undefined>;

/** Where a model name leads. It holds no secret. */
export interface Route {
  name: string;
  /** In lower case. */
  provider: string;
  api: Api;
  /** With the API's version, and no slash at the end. */
  baseUrl: string;
  wireId: string;
  /** The first of these that is set holds the key. Empty for a keyless provider. */
  apiKeyEnv: string[];
  /** As configured, with their variables not yet filled in. */
  headers?: Record<string, string>;
  /** The response only repeats the requested name, so it confirms nothing. */
  echoes: boolean;
  concurrency: number;
  timeoutMs: number;
}

/** These vendors' SDKs take a base URL without the version, and add it. */
const VERSIONS: Partial<Record<Api, string>> = { anthropic: '/v1', google: '/v1beta' };
const OLLAMA_PORT = '11434';

/** `OLLAMA_HOST` may be a bare host or port, and names the server rather than its OpenAI-compatible API. */
function ollamaUrl(host: string): string {
  const address = host.replace(/\/(v1\/?)?$/, '');
  if (address.includes('://')) return `${address}/v1`;
  const withPort = /:\d+(\/|$)/.test(address) ? address : address.replace(/\/|$/, `:${OLLAMA_PORT}$&`);
  return `http://${withPort.replace(/^(0\.0\.0\.0)?:/, '127.0.0.1:')}/v1`;
}

/** The address is left out of the error, since it may hold a password. */
function checkedUrl(address: string, api: Api, source: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new UsageError(`${source} must be an http or https address without a login or a query.`);
  }
  url.pathname = apiRoot(url, api);
  return url;
}

/** Vertex AI has its version first, and keeps models under a publisher. */
function apiRoot({ hostname, pathname }: URL, api: Api): string {
  const path = pathname.replace(/\/$/, '');
  const isVertex = /aiplatform\.([\w.-]+\.)?googleapis\.com$/.test(hostname) || /\/(publishers|locations)\//.test(path);
  if (api === 'google' && isVertex)
    return `${path.replace(/\/publishers\/google(\/models)?$/, '') || '/v1'}/publishers/google`;
  return /\/v\d\w*$/.test(path) ? path : path + (VERSIONS[api] ?? '');
}

function split(name: string, models: Config['models']): { provider: string; id: string } {
  const slash = name.indexOf('/');
  if (slash >= 0) return { provider: name.slice(0, slash).trim().toLowerCase(), id: name.slice(slash + 1).trim() };
  const { vendor } = identify(name, models);
  if (!vendor) throw new UsageError(`Cannot tell who serves the model "${name}". Write it as provider/${name}.`);
  return { provider: vendor, id: name };
}

/** A provider's entry in the config wins over its base-URL variable, and that over the built-in address. */
export function routeFor(model: string, config: Pick<Config, 'providers' | 'models'>, env: Env = process.env): Route {
  const name = model.trim();
  const { provider, id } = split(name, config.models);
  const builtIn = BUILT_IN.get(provider);
  const entry = Object.entries(config.providers).find(([key]) => key.trim().toLowerCase() === provider)?.[1];
  if (!builtIn && !entry) {
    const known = new Set([...BUILT_IN_PROVIDERS, ...Object.keys(config.providers)]);
    throw new UsageError(
      `The model "${name}" needs the provider "${provider}", which is unknown. Start its name with one of ${[...known].join(', ')}, or add "${provider}" under providers.`,
    );
  }
  if (!id) throw new UsageError(`"${name}" names a provider but no model. Write it as ${provider}/MODEL.`);

  const variable = entry?.baseUrl ? undefined : builtIn?.baseUrlEnv;
  const fromEnv = variable && env[variable]?.trim();
  const address =
    entry?.baseUrl || (fromEnv && provider === 'ollama' ? ollamaUrl(fromEnv) : fromEnv) || builtIn?.baseUrl;
  if (!address) throw new UsageError(`The provider "${provider}" has no address. Set providers.${provider}.baseUrl.`);
  const api = entry?.api ?? builtIn?.api ?? 'openai-chat';
  const url = checkedUrl(address, api, fromEnv ? variable : `providers.${provider}.baseUrl`);

  const route = {
    name,
    provider,
    api,
    baseUrl: url.href.replace(/\/$/, ''),
    // OpenRouter's own routers are named `openrouter/auto` on the wire too.
    wireId: provider === 'openrouter' && !id.includes('/') ? `openrouter/${id}` : id,
    apiKeyEnv: entry?.apiKeyEnv ? [entry.apiKeyEnv] : (builtIn?.apiKeyEnv ?? []),
    headers: entry?.headers,
    concurrency: entry?.concurrency ?? 16,
    timeoutMs: millis(entry?.timeout ?? '30m'),
  };
  // Azure's Responses API reports the deployment's name.
  return { ...route, echoes: isOllama(route) || (api === 'openai-responses' && url.hostname.endsWith('.azure.com')) };
}

export function isOllama({ provider, baseUrl }: Pick<Route, 'provider' | 'baseUrl'>): boolean {
  return provider === 'ollama' || baseUrl.includes(`:${OLLAMA_PORT}/`);
}

export function isOpenRouter({ provider, baseUrl }: Route): boolean {
  return provider === 'openrouter' || baseUrl.startsWith('https://openrouter.ai/');
}

/** Undefined for a keyless provider. */
export function apiKeyFor(route: Route, env: Env): string | undefined {
  if (route.apiKeyEnv.length === 0) return undefined;
  for (const variable of route.apiKeyEnv) {
    const key = env[variable]?.trim();
    if (key && /[^ -~]/.test(key)) {
      throw new UsageError(`${variable} holds a line break or another character that no API key has. Set it again.`);
    }
    if (key) return key;
  }
  throw new UsageError(`The model "${route.name}" needs an API key. Set ${route.apiKeyEnv.join(' or ')}.`);
}
