import type { LRUCache } from 'lru-cache';
import type { Commands } from '../lib/commands.ts';
import type { Folders } from '../lib/folders.ts';
import type { sharedJobs } from '../lib/jobs.ts';

/** What the repositories of one worker share. */
export interface GitTools {
  folders: Folders;
  commands: Commands;
  once: ReturnType<typeof sharedJobs>;
  /** What git has said about objects, by the question. */
  answers: LRUCache<string, Buffer>;
  /** Trees by the base and patch that are known to give them. */
  trees: LRUCache<string, string>;
  /** The merge bases of pairs of commits that are known to merge without a conflict. */
  cleanMerges: LRUCache<string, string>;
  /** The commit that each mirror has last accepted. */
  accepted: Map<string, string>;
  /** The origin of each local repository. */
  origins: Map<string, string>;
}
