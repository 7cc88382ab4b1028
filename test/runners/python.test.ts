import { describe, expect, test } from 'vitest';
import { copyOf } from './checking.ts';

describe('pytest', async () => {
  const { run } = await copyOf(
    {
      'lib/sitecustomize.py': 'import builtins\nbuiltins.CUSTOMIZED = True\n',
      'lib/calc.py': 'def two():\n    """\n    >>> two()\n    2\n    """\n    return 2\n',
      'tests/test_a.py': `import os, pytest, calc
class TestSum:
    @pytest.mark.parametrize("n", ["a::b", "c"])
    def test_adds(self, n): assert n == "c" and CUSTOMIZED
@pytest.mark.xfail
def test_expected(): assert False
def test_imports(): import absent
@pytest.fixture
def db():
    yield
    raise RuntimeError("no db")
def test_torn(db): pass
tries = []
@pytest.mark.flaky(reruns=1)
def test_retried():
    tries.append(1)
    assert len(tries) == 2
def test_last():
    if "CRASH" in os.environ: os._exit(0)
`,
      'tests/test_b.py': `import subprocess, sys
def test_nests(): assert b"1 passed" in subprocess.check_output([sys.executable, "-m", "pytest", "inner.py"])
`,
      'inner.py': 'def test_innermost(): pass\n',
      'covered.py': 'import unittest\nclass Case(unittest.TestCase):\n    def test_it(self): pass\n',
      'broken/test_c.py': 'import absent\n',
      'unconfigured/conftest.py': 'import absent\n',
    },
    { env: { PYTHONPATH: 'lib', PYTEST_ADDOPTS: '-rA -W error' } },
  );

  test.each([
    'pytest tests',
    'PYTHONPATH=lib python -m pytest -n 2 tests',
    'python -m venv --without-pip --system-site-packages .venv && .venv/bin/python -m pytest tests',
  ])('%s', async (command) => {
    const all = await run(command);
    expect(all.statuses).toEqual({
      'tests/test_a.py > TestSum > test_adds[a::b]': 'failed',
      'tests/test_a.py > TestSum > test_adds[c]': 'passed',
      'tests/test_a.py > test_expected': 'skipped',
      'tests/test_a.py > test_imports': 'error',
      'tests/test_a.py > test_torn': 'failed',
      'tests/test_a.py > test_retried': 'passed',
      'tests/test_a.py > test_last': 'passed',
      'tests/test_b.py > test_nests': 'passed',
    });
    expect(all).toMatchObject({ exitCode: 1, fault: undefined, output: expect.stringContaining('PASSED tests/') });
    const only = all.pick('tests/test_b.py > test_nests');
    expect((await run(command, { only })).report).toEqual({ tests: only });
  });

  test('marks doctests as inline, and counts its own JUnit file once', async () => {
    const { report } = await run('pytest --doctest-modules --junitxml=out.xml lib/calc.py', { globs: ['*.xml'] });
    expect(report?.tests).toMatchObject([{ file: 'lib/calc.py', inline: true, status: 'passed' }]);
  });

  test.each(['pytest', 'unittest'])("keeps healgate's own files out of the coverage of %s", async (runner) => {
    const { output, report } = await run(`coverage run -m ${runner} covered.py && coverage report`);
    expect([output.match(/^\S+\.py(?= +\d)/gm), report?.tests.length]).toEqual([['covered.py'], 1]);
  });

  test('names a file that cannot load', async () => {
    expect((await run('pytest broken')).statuses).toEqual({ 'broken/test_c.py': 'error' });
    expect((await run('pytest unconfigured')).statuses).toEqual({ 'unconfigured/conftest.py': 'error' });
  });

  test.each(['', '-n 1'])('tells of an exit halfway %s', async (flags) => {
    const { statuses, fault } = await run(`CRASH=1 pytest ${flags} tests/test_a.py`);
    expect(statuses['tests/test_a.py > test_retried']).toBe('passed');
    expect(fault).toMatch(/^pytest ended before/);
  });
});

describe('unittest', async () => {
  const { run } = await copyOf({
    'test_a.py': `import os, unittest
class Sum(unittest.TestCase):
    def test_adds(self): pass
    def test_rows(self):
        for n in (1, 2):
            with self.subTest(n): self.assertEqual(n, 2)
    @unittest.skip("later")
    def test_skipped(self): pass
    @unittest.expectedFailure
    def test_expected(self): self.fail()
    def test_imports(self): import absent
    def test_zlast(self):
        if "CRASH" in os.environ: os._exit(0)
if __name__ == "__main__": unittest.main()
`,
    'test_b.py': `import subprocess, sys, unittest
class Outer(unittest.TestCase):
    def test_nests(self): self.assertEqual(subprocess.call([sys.executable, "test_a.py"]), 1)
class Hooked(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise RuntimeError("no db")
    def test_waits(self): pass
`,
    'test_c.py': 'a b\n',
  });
  const A = {
    'test_a.py > Sum > test_adds': 'passed',
    'test_a.py > Sum > test_rows': 'failed',
    'test_a.py > Sum > test_skipped': 'skipped',
    'test_a.py > Sum > test_expected': 'skipped',
    'test_a.py > Sum > test_imports': 'error',
    'test_a.py > Sum > test_zlast': 'passed',
  };
  const B = { 'test_b.py > Outer > test_nests': 'passed', 'test_b.py > Hooked': 'error' };

  test('names each test once, and narrows to files', async () => {
    const all = await run('python -m unittest');
    expect([all.statuses, all.fault, all.exitCode]).toEqual([{ ...A, ...B, 'test_c.py': 'error' }, undefined, 1]);
    const only = all.pick('test_b.py > Outer > test_nests', 'test_c.py');
    expect((await run('python test_a.py && python -m unittest', { only })).statuses).toEqual({
      ...B,
      'test_c.py': 'error',
    });
  });

  test('reads a file run directly, one that cannot load, and an exit halfway', async () => {
    expect((await run('python3 test_a.py')).statuses).toEqual(A);
    expect((await run('python3 -m unittest test_c')).statuses).toEqual({ 'test_c.py': 'error' });
    expect((await run('CRASH=1 python3 test_a.py')).fault).toMatch(/^unittest ended before/);
  });
});
