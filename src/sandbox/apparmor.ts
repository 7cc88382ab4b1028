import { sha256 } from '../lib/hash.ts';
import { textOf } from '../lib/processes.ts';
import { quote } from '../lib/shell.ts';
import { realOf } from './mounts.ts';

/** Ubuntu's policy grants a user namespace but no capability in it, so bubblewrap fails at its first use of one. */
const POWERLESS = /setting up uid map: Permission denied|Failed RTM_NEWADDR: Operation not permitted/;

/** Whether what bubblewrap said is AppArmor's restriction on user namespaces. */
export function isAppArmor(said: string): boolean {
  const restricts = textOf('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1';
  return POWERLESS.test(said) || (restricts && /permi/i.test(said));
}

/** AppArmor reads a path as a glob with variables, so all but plain characters go as octal escapes. */
const literal = (path: string) =>
  path.replace(/[^\w/.-]/gu, (char) =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );

/** The command that lets this program, and no other, make user namespaces, now and after a reboot. */
export function allowCommand(program: string): string {
  const path = realOf(program);
  // Each user of a machine may have a copy of their own.
  const name = `healgate-bwrap-${sha256(path).slice(0, 8)}`;
  const profile = `abi <abi/4.0>, profile ${name} "${literal(path)}" flags=(unconfined) { userns, }`;
  const file = `/etc/apparmor.d/${name}`;
  return `printf '%s\\n' ${quote(profile)} | sudo tee ${file} && sudo apparmor_parser -r ${file}`;
}
