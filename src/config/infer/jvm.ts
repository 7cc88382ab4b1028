import { type Part, type Project, unlessInstalled } from './project.ts';
import { pinnedIn, toolFor } from './versions.ts';
import { inputsOf, type Job, jobRunning } from './workflows.ts';

/** The releases that conda-forge keeps up. */
const LONG_TERM = [8, 11, 17, 21, 25];
const LEVEL =
  /(?:<(?:maven\.compiler\.(?:release|source)|java\.version|release)>|JavaLanguageVersion\.of\(|jvmToolchain\()\s*(?:1\.)?(\d+)/;

/** Java 8 is also written 1.8. */
const release = (version: string) => version.replace(/^[a-z-]*(?:1\.)?/, '');

async function jdk(project: Project, job: Job | undefined, build: string): Promise<string[]> {
  const own = /javac (\S+)/.exec(await project.outputOf('javac', '-version'))?.[1];
  const installed = own && `${Number.parseInt(release(own), 10)}.0.0`;
  const least = LEVEL.exec(build)?.[1];
  const wish = {
    pinned: release((await pinnedIn(project.tree, ['.java-version'], 'java')) ?? ''),
    tested: inputsOf(job ? [job] : project.jobs, /setup-java$/, 'java-version')
      .flatMap((versions) => versions.split('\n').map(release))
      .filter((version) => LONG_TERM.includes(Number.parseInt(version, 10))),
    allowed: least && `>=${least}`,
  };
  const named = await toolFor({ name: 'openjdk', depth: 1, ...wish }, async () => installed);
  return named.length > 0 || installed ? named : ['openjdk'];
}

/** The committed wrapper, which fetches the project's own version, if there is one. */
function wrapper({ tree }: Project, name: string): string | undefined {
  return tree.has(name) ? `${tree.isExecutable(name) ? '' : 'bash '}./${name}` : undefined;
}

// Both tools fetch a test framework only when they come to run it, so setup runs the tests and ignores how they end.

async function inferMaven(project: Project): Promise<Part> {
  const job = jobRunning(project.jobs, /^(\.\/)?mvnw? /);
  const own = wrapper(project, 'mvnw');
  const mvn = `${own ?? 'mvn'} --batch-mode`;
  return {
    job,
    tools: [
      ...(await jdk(project, job, await project.tree.read('pom.xml'))),
      ...(own ? [] : unlessInstalled(project, 'mvn', 'maven')),
    ],
    setup: `${mvn} test -Dmaven.test.failure.ignore -Dmaven.compiler.failOnError=false`,
    checks: [`${mvn} --offline test`],
    report: ['**/target/surefire-reports/TEST-*.xml'],
  };
}

async function inferGradle(project: Project, files: string[]): Promise<Part> {
  const job = jobRunning(project.jobs, /^(\.\/)?gradlew? /);
  const own = wrapper(project, 'gradlew');
  const gradle = `${own ?? 'gradle'} --no-daemon --continue`;
  const build = (await Promise.all(files.map(project.tree.read))).join('\n');
  return {
    job,
    tools: [...(await jdk(project, job, build)), ...(own ? [] : unlessInstalled(project, 'gradle'))],
    setup: `${gradle} help && (${gradle} test || true)`,
    checks: [`${gradle} --offline --no-build-cache cleanTest test`],
    report: ['**/build/test-results/**/TEST-*.xml'],
  };
}

export async function inferJvm(project: Project): Promise<Part | undefined> {
  const { tree, jobs } = project;
  const gradle = tree.files.filter((path) => /^(build|settings)\.gradle(\.kts)?$/.test(path));
  const prefersGradle = gradle.length > 0 && jobRunning(jobs, /^(\.\/)?gradlew? /);
  if (tree.has('pom.xml') && !prefersGradle) return inferMaven(project);
  return gradle.length > 0 ? inferGradle(project, gradle) : undefined;
}
