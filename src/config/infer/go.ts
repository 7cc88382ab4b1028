import { installedVersion, type Part, type Project } from './project.ts';
import { isAtLeast, lineOf, newest } from './versions.ts';
import { commandsIn, inputsOf, jobRunning } from './workflows.ts';

/** Building the tests fills Go's cache, without which every run of a check would compile the standard library. */
const SETUP = 'go mod download && (go test -exec true ./... || true)';

/** A newer Go builds what an older one does, so the machine's serves unless `go.mod` asks for more. */
async function toolchain(project: Project, tested: string[]): Promise<string[]> {
  const manifest = await project.tree.read('go.mod');
  const least = newest([...manifest.matchAll(/^(?:go\s+|toolchain\s+go)(\d[\d.]*)/gm)].map(([, each = '']) => each));
  if (isAtLeast(await installedVersion(project, 'go', 'version'), least)) return [];
  const lines = tested.map((version) => lineOf(version, 2)[0]);
  const line = lines.includes(undefined) ? undefined : newest(lines.flatMap((each) => each ?? []));
  return [line && isAtLeast(`${line}.999`, least) ? `go=${line}` : least ? `go>=${least}` : 'go'];
}

export async function inferGo(project: Project): Promise<Part | undefined> {
  const { tree, jobs } = project;
  if (!tree.has('go.mod')) return undefined;
  const job = jobRunning(jobs, /^go test\b/);
  const scripts = jobs.flatMap(commandsIn).map((command) => command.join(' '));
  const formats = scripts.find((text) => /\bgofmt\b.* -\w*[dl]\b/.test(text));
  // `gofmt .` would also read these, which `./...` leaves out.
  const hasForeign = tree.files.some((path) => /(^|\/)(vendor|testdata)\/.*\.go$/.test(path));
  const files = hasForeign ? "$(go list -f '{{.Dir}}/*.go' ./...)" : '.';
  const gofmt = formats && `gofmt${/ -s\b/.test(formats) ? ' -s' : ''}`;
  const tools = await toolchain(project, inputsOf(job ? [job] : jobs, /setup-go$/, 'go-version'));
  // The Go of conda-forge looks for a C compiler of conda's own, which does not come with it.
  const compiler: Part['env'] = project.isInstalled('cc') ? { CC: 'cc', CXX: 'c++' } : { CGO_ENABLED: '0' };
  return {
    job,
    tools,
    env: tools.length > 0 ? compiler : {},
    setup: SETUP,
    checks: [
      ...(gofmt ? [`! ${gofmt} -d ${files} | grep .`] : []),
      ...(scripts.some((text) => /^go vet( -v)? \.\/\.\.\.$/.test(text)) ? ['go vet ./...'] : []),
      'go test ./...',
    ],
    fix: gofmt ? [`${gofmt} -w ${files}`] : [],
  };
}
