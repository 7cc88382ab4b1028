import { exhibitText } from '../../checks/text.ts';
import { UsageError } from '../../lib/errors.ts';
import { html, type Part, prose } from '../../lib/page/html.ts';
import { redactor } from '../../lib/redact.ts';
import { counted } from '../../lib/text.ts';
import { listsOf } from '../../rules/evidence.ts';
import type { TestStatus } from '../../rules/tests.ts';
import type { RunReport } from '../../run/report.ts';
import { PHASES } from '../../run/story.ts';
import { PRUNED } from '../../store/blobs.ts';
import { findTests } from '../../store/checks.ts';
import type { Page } from './frame.ts';
import { address, badge, block, folded, part, partPage, type RunSource, runPath } from './parts.ts';

const PAGE_TESTS = 500;
const FEW = 5;
const ORDER: TestStatus[] = ['failed', 'error', 'flaky', 'skipped', 'passed'];

const list = (names: string[]) =>
  names.length > 0 && html`<ul class="names">${names.map((name) => html`<li>${name}</li>`)}</ul>`;

/** The proof, each check on the base and on the last patch, and the tests that changed between them. */
export function tests({ run, proof, proofHow, checks, evidence }: RunReport): Part {
  const results = checks.map(({ phase, command, status, ms, output, basis, failing, report }, index) =>
    folded(
      `check-${phase}-${index}`,
      html`${badge(status)} <code>${command}</code> ${PHASES[phase]} <small>${basis}, ${ms} ms</small>`,
      [
        list(failing.map((name) => `✗ ${name}`)),
        report && html`<p><a href="${runPath(run, `/tests/${report}`)}">All its tests</a></p>`,
        block(output ?? PRUNED) || html`<p class="quiet">It printed nothing.</p>`,
      ],
    ),
  );
  const lists = listsOf(evidence).map(({ label, names, more }) => {
    const rest = more > 0 ? [`and ${more} more`] : [];
    return folded(
      `tests-${label.replace(/\W/g, '')}`,
      `${label}: ${names.length + more}`,
      list([...names, ...rest]),
      names.length <= FEW,
    );
  });
  return [
    proof && html`<p>${badge(proof, proof === 'red_to_green' ? 'good' : 'warn')} ${prose(proofHow ?? '')}</p>`,
    results,
    lists,
    evidence?.blockers.map((blocker, index) =>
      folded(
        `blocker-${index}`,
        html`What stops the patch in <code>${blocker.command}</code>`,
        block(exhibitText(blocker)),
      ),
    ),
  ];
}

/** The tests of one check whose names hold `q`, with those that did not pass first. */
export async function testsPage({ db, run, secrets, from, q }: RunSource, report: string): Promise<Page> {
  const found = await findTests(db, run.run, report);
  if (!found) throw new UsageError(`Run ${run.run} has no such check.`);
  const wanted = q.trim().toLowerCase();
  const matching = found.tests.filter(({ name }) => name.toLowerCase().includes(wanted));
  const sorted = ORDER.flatMap((first) => matching.filter(({ status }) => status === first));
  const redact = redactor(secrets);
  const rows = sorted
    .slice(from, from + PAGE_TESTS)
    .map(
      ({ status, name, message }) =>
        html`<li>${badge(status)}<div>${redact(name)}${block(message && redact(message))}</div></li>`,
    );
  const next = from + PAGE_TESTS;
  const more = address(runPath(run.run, `/tests/${report}`), { q, from: next });
  const search = html`<form><input type="search" name="q" value="${q}" aria-label="Part of a test's name" placeholder="Part of a test's name">
<button>Search</button></form><p class="quiet">${counted(sorted.length, 'test')}. ${!found.whole && 'Retention has dropped the rest.'}</p>`;
  const content = [
    html`<ul class="votes">${rows}</ul>`,
    next < sorted.length && part(`tests-${next}`, more, `Show more: ${sorted.length - next} left`),
  ];
  return partPage(run, `${found.command}, ${PHASES[found.phase]}`, content, search);
}
