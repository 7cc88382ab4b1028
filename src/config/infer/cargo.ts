import { type Command, isLiteral } from './commands.ts';
import { installedVersion, type Part, type Project } from './project.ts';
import { isAtLeast } from './versions.ts';
import { commandsIn, type Job, jobRunning } from './workflows.ts';

const TEST = 'cargo test --workspace --offline';
/** Options that choose what is examined, and need nothing more installed. */
const SCOPE = /^--(all|workspace|all-targets|all-features|no-default-features|tests|examples|lib|bins|no-deps)$/;

const channelsOf = (job: Job) =>
  job.steps
    .filter(({ action }) => /toolchain|setup-rust/.test(action))
    .flatMap(({ inputs, ref }) => inputs.toolchain ?? inputs['rust-version'] ?? [ref]);

/** The job's Cargo commands. Those for a nightly compiler, or under another's name, are none of ours. */
function cargoCommands(job: Job): Command[] {
  const channels = channelsOf(job);
  if (channels.length > 0 && channels.every((channel) => /nightly|beta/.test(channel))) return [];
  const viaAction = job.steps
    .filter(({ action }) => action === 'actions-rs/cargo')
    .map(({ inputs }) => `cargo ${inputs.command?.[0]} ${inputs.args?.[0] ?? ''}`.trim().split(/\s+/));
  return [...commandsIn(job), ...viaAction].filter((command) => command[0] === 'cargo' && isLiteral(command));
}

/** The machine's rustup cannot fetch a pinned release inside the sandbox, and conda-forge's Cargo ignores the pin. */
async function toolchain(project: Project, pinned: string | undefined, components: string[]): Promise<string[]> {
  if (pinned)
    return (await project.outputOf('rustup', 'which', '--toolchain', pinned, 'cargo')) ? [] : [`rust=${pinned}`];
  const least = /^rust-version\s*=\s*["']([\d.]+)/m.exec(await project.tree.read('Cargo.toml'))?.[1];
  const answers = await Promise.all(components.map((name) => project.outputOf('cargo', name, '--version')));
  const serves = isAtLeast(await installedVersion(project, 'cargo'), least) && answers.every(Boolean);
  return serves ? [] : [least ? `rust>=${least}` : 'rust'];
}

export async function inferCargo(project: Project): Promise<Part | undefined> {
  const { tree, jobs } = project;
  if (!tree.has('Cargo.toml')) return undefined;
  const file = await tree.read(['rust-toolchain', 'rust-toolchain.toml'].find(tree.has) ?? '');
  const pinned = /^(?:\s*channel\s*=\s*["'])?(\d+\.[\d.]+)/m.exec(file)?.[1];
  const commands = jobs.flatMap(cargoCommands);
  const [fmt, clippy] = ['fmt', 'clippy'].map((name) => commands.find((command) => command[1] === name));
  const formats = fmt?.includes('--check');
  const scope = clippy?.filter((word) => SCOPE.test(word)) ?? [];
  // Each release of Clippy warns of more, so warnings are errors only under the release that the project pins.
  const levels = clippy?.slice(clippy.includes('--') ? clippy.indexOf('--') : clippy.length).join(' ') ?? '';
  const strict = pinned && /^--( -[ADW] ?[\w:]+| --(allow|deny|warn)[ =][\w:]+)+$/.test(levels) ? levels : '';
  const lint = clippy && ['cargo clippy --offline', ...scope, strict].join(' ').trim();
  return {
    job: jobRunning(jobs, /^cargo test\b/),
    tools: await toolchain(project, pinned, [...(formats ? ['fmt'] : []), ...(lint ? ['clippy'] : [])]),
    // Building the tests once spares every run of a check the compiling of all dependencies.
    setup: `cargo fetch && (${TEST} --no-run || true)`,
    checks: [...(formats ? ['cargo fmt --all --check'] : []), ...(lint ? [lint] : []), TEST],
    fix: formats ? ['cargo fmt --all'] : [],
  };
}
