import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const IDIOMORPH = readFileSync(createRequire(import.meta.url).resolve('idiomorph/dist/idiomorph.min.js'), 'utf8');

/**
 * What the browser runs. Pages are whole without it: it keeps one up to date, and puts the target of a `.part` link in
 * that link's place.
 */
export const SCRIPT = `${IDIOMORPH};
const main = document.querySelector('main');

async function fetchPage(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

async function load(part) {
  const link = part?.querySelector(':scope > a');
  if (!link || part.dataset.asked) return;
  part.dataset.asked = 'yes';
  try {
    part.replaceChildren(...(await fetchPage(link.href)).querySelector('.content').childNodes);
  } catch {
    delete part.dataset.asked;
    link.textContent = 'It could not be loaded. Try again';
  }
}

main.addEventListener('toggle', ({ target }) => target.open && load(target.querySelector(':scope > .part')), true);
main.addEventListener('click', (event) => {
  if (!event.target.matches('.part > a') || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  load(event.target.parentElement);
});

/** Changes only what differs. What the reader has opened, loaded or scrolled to stays as it is. */
function update(page) {
  const tops = [...main.querySelectorAll('[id]')]
    .filter((element) => element.checkVisibility())
    .map((element) => [element, element.getBoundingClientRect().top])
    .sort((a, b) => Math.abs(a[1]) - Math.abs(b[1]));
  const follows = scrollY > 0;
  const callbacks = {
    beforeAttributeUpdated: (name) => name !== 'open',
    beforeNodeMorphed: (node) => !node.dataset?.asked,
  };
  const fresh = page.querySelector('main');
  Idiomorph.morph(main, [...fresh.childNodes], { morphStyle: 'innerHTML', callbacks });
  main.dataset.every = fresh.dataset.every;
  document.title = page.title;
  const [anchor, top] = tops.find(([element]) => element.isConnected) ?? [];
  if (anchor && follows) scrollBy(0, anchor.getBoundingClientRect().top - top);
  for (const part of main.querySelectorAll('details[open] > .part')) load(part);
}

// A page that is slow to make is asked for less often, since the worker makes it.
for (let spent = 0; main.dataset.every; ) {
  await new Promise((resolve) => setTimeout(resolve, Math.max(main.dataset.every, Math.min(10 * spent, 15000))));
  if (document.hidden) continue;
  const began = performance.now();
  const page = await fetchPage(location.href).catch(() => undefined);
  spent = performance.now() - began;
  document.getElementById('stale').hidden = Boolean(page);
  if (page) update(page);
}
`;
