// The bash with which a sandbox's first process keeps services.

import { quote } from '../lib/shell.ts';
import { marking, markPattern } from './readiness.ts';
import { WORKSPACE } from './sandbox.ts';

const DATA = '/tmp/healgate-services';

// Signalling every process is meant for a sandbox's first process alone.
export const END_ALL = 'while [ $$ = 1 ] && kill -9 -1; do :; done';

export const WAKE = '[ $$ = 1 ] && kill -CONT -1';

/** Ends the processes with the mark of a command. All are stopped first, so that none forks away meanwhile. */
export const END_COMMAND = `[ $$ = 1 ] || exit; kill -STOP -1; pattern=${quote(markPattern(0))}
for each in /proc/[0-9]*; do read -rd '' text <$each/limits; [[ $text =~ $pattern ]] && kill -9 \${each#/proc/}; done`;

/** What earlier services left at the top of /tmp and the home, such as a data folder or a socket's lock. */
const TOPS = 'find /tmp ~ -mindepth 1 -maxdepth 1 -print0 | sort -z';
const NOTE_LEFT = `${TOPS} | comm -z -13 ${DATA}/tops - >${DATA}/left`;
const CHANGES = 'git status --porcelain';

/** Services get a copy of the repository to run in, with links for what git ignores, so they write into no patch. */
export const PREPARE = `${END_ALL}; (cd ${WORKSPACE}
[ ! -d ${DATA} ] || { [ -e ${DATA}/left ] || ${NOTE_LEFT}; xargs -0r rm -rf <${DATA}/left; rm -rf ${DATA}; }
mkdir -p ${DATA}/repository; ${TOPS} >${DATA}/tops; ${CHANGES} >${DATA}/changes
git ls-files -z --cached --others --exclude-standard | xargs -0r cp -a --parents -t ${DATA}/repository --
git ls-files -z --others --ignored --exclude-standard --directory | while IFS= read -rd '' path; do
  link=${DATA}/repository/\${path%/}
  [ -e "$link" ] || { mkdir -p "\${link%/*}" && ln -s "$PWD/\${path%/}" "$link"; }
done)`;

/** Once all are ready. Prints the paths of the real repository that they have changed, by naming it outright. */
export const CONCLUDE = `(cd ${WORKSPACE}; ${NOTE_LEFT}; ${CHANGES} | grep -vxFf ${DATA}/changes)`;

/** Starts a service, with its output in `file`.log and, once its command ends, the exit code in `file`.exit. */
export function launch({ command, mark }: { command: string; mark: number }, file: string, guards: string): string {
  const tmp = `${DATA}/${mark}`;
  const job = `cd ${DATA}/repository && TMPDIR=${tmp} "$BASH" --norc -c ${quote(command)}; echo $? >${file}.exit`;
  // Job control gives it a process group of its own, which a command's `kill 0` spares.
  return `(${guards} ${marking(mark)} rm -rf ${file}.*; mkdir ${tmp}; set -m; { ${job}; } >${file}.log 2>&1 &)`;
}
