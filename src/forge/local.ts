import { Stop } from '../rules/outcome.ts';
import type { Forge } from './forge.ts';

/** For a local path or a plain remote: there are no issues, and the pushed branch is the whole delivery. */
export function localForge(name: string): Forge {
  const nothing = async () => undefined;
  return {
    kind: 'local',
    gitEnv: async () => ({}),
    checkAccess: nothing,
    listIssues: async () => [],
    findIssue: nothing,
    readIssue: async () => ({ trust: 'untrusted', why: `Target ${name} has no forge, and so no issues.` }),
    coveringPullRequests: async () => new Map(),
    findPullRequest: nothing,
    ensurePullRequest: nothing,
    ensureReview: nothing,
    ensureStatusComment: nothing,
    hasLabel: async () => false,
    ensureLabel: nothing,
    removeLabel: nothing,
    ciOf: async () => [],
    readCiLog: async () => '',
    findPull: async (number) => {
      throw new Stop(
        'forge_refused',
        `Target ${name} has no forge to ask about pull request ${number}. Set its forge.`,
      );
    },
    listOpenPulls: async () => [],
    readRequests: async () => [],
    ensureReply: nothing,
    updatePullRequest: nothing,
  };
}
