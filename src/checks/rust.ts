// Rust keeps unit tests in its source files, so telling the two apart takes its syntax.

const MARKS_TESTS = /^#\[\s*(?:(?:\w+::)*(?:rs)?test\b|cfg\s*\(\s*(?:all\s*\(\s*)?test\b)/;

interface RustParts {
  /** The file without its tests. */
  code: string;
  /** Its top-level `#[test]` and `#[cfg(test)]` items. */
  tests: string;
}

export async function splitRust(source: string): Promise<RustParts> {
  const { parser } = await import('@lezer/rust');
  const parts = { code: '', tests: '' };
  let at = 0;
  for (const item of parser.parse(source).topNode.getChildren('AttributeItem')) {
    if (!item.getChildren('Attribute').some(({ from, to }) => MARKS_TESTS.test(source.slice(from, to)))) continue;
    parts.code += source.slice(at, item.from);
    parts.tests += `${source.slice(item.from, item.to)}\n`;
    at = item.to;
  }
  return { ...parts, code: parts.code + source.slice(at) };
}
