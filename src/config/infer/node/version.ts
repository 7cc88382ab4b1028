import semver from 'semver';
import { installedVersion, type Project } from '../project.ts';
import { lineOf, newest, pinnedIn, toolFor } from '../versions.ts';
import { inputsOf, type Job, type Step } from '../workflows.ts';
import { nodeForManager } from './manager.ts';
import type { Package } from './packages.ts';

/** A job that a check comes from. */
export type Source = { job: Job } & Pick<Step, 'onlyFor'>;

/** Node 4 became long-term in October 2015, as Argon, and each October since has brought the next even number and letter. */
function numbered(version: string, date: Date): string {
  const longTerm = 2 * (date.getUTCFullYear() - (date.getUTCMonth() >= 10 ? 2013 : 2014));
  const [, back, letter] = /^lts(?:\/(?:\*|-(\d)|([a-z]).*))?$/.exec(version.toLowerCase()) ?? [];
  if (letter) return String(4 + 2 * (letter.charCodeAt(0) - 'a'.charCodeAt(0)));
  return /^(lts|latest|current|node|stable|\*)/i.test(version) ? String(longTerm - 2 * Number(back ?? 0)) : version;
}

/** The versions of Node that a job asks any action for. */
export const nodeVersionsOf = (job: Job): string[] => [
  ...inputsOf([job], /./, 'node-version'),
  ...inputsOf([job], /./, 'runtime').flatMap((runtime) => /^node@(.+)/.exec(runtime)?.[1] ?? []),
];

/** The Node that the project's checks are known to pass on, where the machine's is not one. */
export async function nodeTool(project: Project, root: Package, sources: Source[], isLocked: boolean) {
  const { tree } = project;
  const date = await tree.date();
  const pinned = (await pinnedIn(tree, ['.nvmrc', '.node-version'], 'node')) ?? root.volta.node;
  const own = await installedVersion(project, 'node');
  const linesOf = (versions: string[]) => versions.flatMap((each) => lineOf(numbered(each, date), 1));
  const lists = sources.flatMap(({ job, onlyFor }) => {
    const all = linesOf(nodeVersionsOf(job));
    // Odd releases are short-lived, and few of them are packaged.
    const kept = all.filter((line) => Number(line) % 2 === 0 || own?.startsWith(`${line}.`));
    if (kept.length === 0) return [];
    if (!onlyFor) return [kept];
    // A step for some of the matrix that names no version usually runs on the newest.
    const named = kept.filter((line) => linesOf(onlyFor).includes(line));
    return [named.length > 0 ? named : [newest(kept) ?? '']];
  });
  const shared = lists.flat().filter((line) => lists.every((list) => list.includes(line)));
  const lines = shared.length > 0 ? shared : lists.flat();
  const isRecent = (line: string) => Number(line) >= Number.parseInt(own ?? '0', 10);
  // With no lock file the dependencies are today's, which may have left an old Node behind.
  const tested = isLocked ? lines : lines.filter(isRecent);
  // A matrix often looks ahead to a release that is not yet long-term, which is still better than one from long ago.
  const settled = tested.filter((line) => Number(line) <= Number(numbered('lts', date)) || own?.startsWith(`${line}.`));
  const engines = semver.validRange(root.engines.node) ?? '*';
  const needed = await nodeForManager(project, root);
  const wish = {
    pinned: pinned && numbered(pinned, date),
    tested: settled.some(isRecent) ? settled : tested,
    allowed: needed && !semver.subset(engines, needed) ? needed : engines,
  };
  return toolFor({ name: 'nodejs', depth: 1, ...wish }, async () => own);
}
