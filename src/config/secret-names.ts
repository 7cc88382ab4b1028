import type { Config } from './schema.ts';

/** The variables that a config holds to be secret, whatever they are called. */
export function secretNames({ providers, targets, notify }: Config): string[] {
  return [
    notify?.urlEnv,
    ...Object.values(providers).map((provider) => provider.apiKeyEnv),
    ...targets.flatMap(({ setupEnv, forge }) => [...setupEnv, forge?.tokenEnv, forge?.app?.privateKeyEnv]),
  ].filter((name) => name !== undefined);
}
