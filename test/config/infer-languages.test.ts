import { expect, test } from 'vitest';
import { inferred, workflow } from './support.ts';

const action = (name, inputs = {}) => ({ uses: `${name}@v5`, with: inputs });
const unittests = { 'tests/test_a.py': 'import unittest\nimport app', 'app.py': '' };
const pytests = { 'tests/test_a.py': 'def test_a(): pass', 'requirements.txt': '' };
const CARGO_TEST = 'cargo test --workspace --offline';
const CMAKE = 'cmake_minimum_required(VERSION 3.16)\nenable_testing()\n';

test.each([
  ['a newer Go', { 'go.mod': 'module a\r\ngo 1.23.1\r\n' }, ['go>=1.23.1']],
  ["go.mod's toolchain", { 'go.mod': 'go 1.21\ntoolchain go1.24.0' }, ['go>=1.24.0']],
  ['an older Go', { 'go.mod': 'go 1.19' }, undefined],
  [
    "CI's Go",
    { 'go.mod': 'go 1.23', ...workflow([action('actions/setup-go', { 'go-version': '1.24.x' })]) },
    ['go=1.24'],
  ],
  ['a pinned Rust', { 'Cargo.toml': '', 'rust-toolchain.toml': '[toolchain]\nchannel = "1.78.0"' }, ['rust=1.78.0']],
  ['stable Rust', { 'Cargo.toml': '', 'rust-toolchain': 'stable' }, undefined],
  ['a newer Rust', { 'Cargo.toml': '[package]\nrust-version = "1.85"' }, ['rust>=1.85']],
  ['.python-version', { ...pytests, '.python-version': '3.12.4\n' }, ['python=3.12']],
  ['requires-python', { ...pytests, 'pyproject.toml': '[project]\nrequires-python = ">=3.12, <4"' }, ['python=3.12']],
  [
    "CI's Python, which is no number",
    {
      ...pytests,
      '.github/workflows/a.yml':
        'on: push\njobs: { a: { steps: [{ uses: actions/setup-python@v5, with: { python-version: 3.10 } }] } }',
    },
    ['python=3.10'],
  ],
  [
    "CI's Java",
    { 'pom.xml': '', ...workflow([action('actions/setup-java', { 'java-version': '1.8' })]) },
    ['openjdk=8'],
  ],
  ['a newer Java', { 'build.gradle.kts': 'kotlin { jvmToolchain(21) }' }, ['openjdk=21']],
  ['a newer CMake', { 'CMakeLists.txt': CMAKE.replace('3.16', '3.28') }, ['cmake>=3.28']],
])('tools for %s', async (_name, files, tools) => {
  expect((await inferred(files)).tools).toEqual(tools);
});

test.each([
  [{ cc: '' }, { CC: 'cc', CXX: 'c++' }],
  [{}, { CGO_ENABLED: '0' }],
  [{ go: 'go version go1.22.5' }, undefined],
])("a fetched Go uses the machine's C compiler, or none: %j", async (programs, env) => {
  expect((await inferred({ 'go.mod': '' }, programs)).env).toEqual(env);
});

test('a machine with no programs gets each from conda-forge', async () => {
  const files = { 'go.mod': '', 'Cargo.toml': '', 'pom.xml': '', ...pytests, 'uv.lock': '' };
  expect((await inferred(files, {})).tools).toEqual(['python', 'uv', 'rust', 'go', 'openjdk', 'maven']);
});

test.each([
  [
    'Go',
    { 'go.mod': '', ...workflow(['go vet ./...', 'test -z "$(gofmt -s -l .)"', 'goreleaser release']) },
    { checks: ['! gofmt -s -d . | grep .', 'go vet ./...', 'go test ./...'], fix: ['gofmt -s -w .'] },
  ],
  [
    'Cargo',
    {
      'Cargo.toml': '',
      ...workflow(['cargo fmt -- --check', 'cargo clippy --all-targets -- -D warnings', 'cargo publish']),
    },
    {
      checks: ['cargo fmt --all --check', 'cargo clippy --offline --all-targets', CARGO_TEST],
      fix: ['cargo fmt --all'],
    },
  ],
  [
    'Cargo with a pinned release',
    { 'Cargo.toml': '', 'rust-toolchain': '1.78', ...workflow(['cargo clippy -- -D warnings']) },
    { checks: ['cargo clippy --offline -- -D warnings', CARGO_TEST] },
  ],
  [
    'Cargo that is formatted by a nightly',
    { 'Cargo.toml': '', ...workflow([{ uses: 'dtolnay/rust-toolchain@nightly' }, 'cargo fmt --check']) },
    { checks: [CARGO_TEST], fix: undefined },
  ],
  [
    'Python',
    {
      ...pytests,
      ...workflow([
        'pip install ruff==0.9.1',
        'ruff check .',
        'uv run ruff format --check',
        'mypy app',
        'twine upload x',
      ]),
    },
    {
      setup: 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt pytest ruff==0.9.1 mypy',
      checks: ['ruff check .', 'ruff format --check', 'mypy app', 'python -m pytest'].map(
        (each) => `.venv/bin/${each}`,
      ),
      fix: ['.venv/bin/ruff check --fix .', '.venv/bin/ruff format'],
    },
  ],
  [
    'Python with no setup',
    { ...unittests, ...workflow([action('astral-sh/ruff-action')]) },
    { tools: ['ruff'], checks: ['ruff check', 'python3 -m unittest discover -s tests'], fix: ['ruff check --fix'] },
  ],
  [
    'Maven',
    { 'pom.xml': '', ...workflow(['mvn deploy']) },
    { checks: ['mvn --batch-mode --offline test'], report: ['**/target/surefire-reports/TEST-*.xml'] },
  ],
  [
    "Gradle's wrapper",
    { 'settings.gradle': '', gradlew: '', ...workflow(['./gradlew build publish']) },
    { checks: ['bash ./gradlew --no-daemon --continue --offline --no-build-cache cleanTest test'] },
  ],
  [
    'CMake with a switch that is no option',
    { 'CMakeLists.txt': `${CMAKE}if(ENABLE_TESTS)\nendif()` },
    { setup: expect.stringContaining(' -DENABLE_TESTS=ON &&') },
  ],
  [
    'CMake',
    {
      'CMakeLists.txt': `${CMAKE}option(APP_BUILD_TESTS "" OFF)\noption(APP_CUDA_TEST "" OFF)`,
      Makefile: 'test:\n\ttrue',
    },
    {
      setup: expect.stringMatching(/^cmake -S \. -B build -DAPP_BUILD_TESTS=ON &&/),
      checks: [expect.stringMatching(/^cmake --build build .* && ctest --test-dir build /)],
      report: ['build/ctest.xml'],
    },
  ],
  ['CMake with no tests', { 'CMakeLists.txt': '# enable_testing()', Makefile: 'test:' }, { checks: ['make test'] }],
  [
    'make, where CI prefers it',
    { 'CMakeLists.txt': CMAKE, Makefile: 'test:', ...workflow(['make test']) },
    { checks: ['make test'] },
  ],
])('checks for %s', async (_name, files, expected) => {
  expect(await inferred(files)).toMatchObject(expected);
});

test.each([
  ['only its own code', {}, false],
  ['another package', { 'tests/test_a.py': 'import unittest\nimport yaml' }, true],
  ['a declared extra', { 'app.py': 'try:\n    import pytz', 'requirements-dev.txt': 'pytz' }, true],
  ['none of its requirements', { 'requirements.txt': 'flake8' }, false],
  ['its installed version', { 'app.py': 'def version():\n    from importlib import metadata' }, true],
])('a Python package whose tests import %s is installed only if they need that', async (_name, files, installs) => {
  const found = await inferred({ 'pyproject.toml': '[build-system]', ...unittests, ...files }, { python3: 'unittest' });
  expect(found.setup !== undefined).toBe(installs);
});
