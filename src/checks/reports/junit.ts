import { StringDecoder } from 'node:string_decoder';
import sax from 'sax';
import { addTest, BadReport, extended, type Found } from './found.ts';
import { type ByteLimit, readInto } from './lines.ts';

const DEEPEST = 100;

/** sax builds a value letter by letter, and V8 keeps 32 bytes for each step until the text is read, as trimming does. */
const flat = (value: string) => value.trim();

/** The tests of one JUnit XML file. They are added to `tests` as they are read, so a broken file gives its first ones. */
export async function readJUnit(path: Buffer, limit: ByteLimit, tests: Found[]): Promise<void> {
  const parser = sax.parser(true);
  const decoder = new StringDecoder();
  const open: { name: string; attributes: Record<string, string | undefined> }[] = [];
  let test: Found | undefined;
  let isJUnit = false;

  parser.onerror = () => {
    throw new BadReport('is malformed');
  };
  parser.onopentag = (tag) => {
    const { name, attributes } = tag as (typeof open)[number];
    const parent = open.at(-1)?.name;
    if (open.push({ name, attributes }) > DEEPEST) throw new BadReport('is malformed');
    isJUnit ||= name === 'testsuites' || name === 'testsuite';
    if (name === 'testcase') {
      const suites = attributes.classname
        ? [attributes.classname]
        : open.filter((each) => each.name === 'testsuite').map((each) => each.attributes.name ?? '');
      test = {
        file: flat(open.findLast((each) => each.attributes.file)?.attributes.file ?? ''),
        path: [...suites.filter(Boolean), attributes.name ?? 'unnamed'].map(flat),
        status: ['notrun', 'disabled', 'skipped'].includes(attributes.status ?? '') ? 'skipped' : 'passed',
      };
    } else if (name === 'failure' || name === 'error') {
      const message = [attributes.type, attributes.message].filter(Boolean).join(': ');
      // JUnit's `error` is any exception but an assertion's, so in a test it is a failure like another.
      if (test) Object.assign(test, { status: 'failed', message: extended(test.message, message && `${message}\n`) });
      else
        addTest({ tests }, { file: '', path: [open.at(-2)?.attributes.name ?? 'unnamed'], status: 'error', message });
    } else if (name === 'skipped' && parent === 'testcase' && test?.status === 'passed') test.status = 'skipped';
  };
  parser.ontext = parser.oncdata = (text) => {
    if (test && ['failure', 'error'].includes(open.at(-1)?.name ?? '')) test.message = extended(test.message, text);
  };
  parser.onclosetag = () => {
    if (open.pop()?.name !== 'testcase' || !test) return;
    addTest({ tests }, test);
    test = undefined;
  };

  await readInto(path, limit, { add: (chunk) => parser.write(decoder.write(chunk)) });
  parser.close();
  if (!isJUnit) throw new BadReport('is not JUnit XML');
}
