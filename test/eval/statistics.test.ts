import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pairsOf } from '../../src/eval/agreement.ts';
import { percent } from '../../src/eval/report.ts';
import { chanceOfSharing, rateOf } from '../../src/eval/statistics.ts';
import { chance } from './support.ts';

const NONE = { cases: 0, first: 0, second: 0, both: 0 };

describe('a rate', () => {
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
  ])("of %i in %i has Wilson's interval", (count, of, low, high) => {
    expect(rateOf(count, of)).toMatchObject({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
  });

  test('lies within its interval, which lies within 0 and 1', () => {
    const holds = (count, rest) => {
      const { low, rate, high } = rateOf(count, count + rest);
      return rate === null || (0 <= low && low <= rate && rate <= high && high <= 1 && low < high);
    };
    fc.assert(fc.property(fc.nat(5000), fc.nat(5000), holds), { seed: 1 });
  });

  test('of nothing is unknown, not zero', () => {
    expect(rateOf(0, 0)).toEqual({ count: 0, of: 0, rate: null, low: 0, high: 1 });
  });

  test('is never rounded to none or all', () => {
    expect([0, 0.001, 0.5, 0.999, 1, null].map(percent)).toEqual(['0%', '<1%', '50%', '>99%', '100%', 'n/a']);
  });
});

describe('the chance of sharing errors', () => {
  test("is Fisher's on one label", () => {
    expect(chanceOfSharing({ cases: 8, first: 4, second: 4, both: 4 }, NONE)).toBeCloseTo(1 / 70, 12);
    expect(chanceOfSharing(NONE, { cases: 8, first: 4, second: 4, both: 3 })).toBeCloseTo(17 / 70, 12);
  });

  test('counts every way to split the shared errors between the labels', () => {
    const half = { cases: 4, first: 2, second: 2 };
    expect(chanceOfSharing({ ...half, both: 2 }, { ...half, both: 1 })).toBeCloseTo((4 + 4 + 1) / 36, 12);
  });

  test('is 1 when the overlap is forced', () => {
    expect(chanceOfSharing({ cases: 10, first: 9, second: 9, both: 8 }, NONE)).toBeCloseTo(1, 12);
  });
});

describe('two seats', () => {
  const seat = (seed, falseApproval, falseRejection) => (label, index) => {
    const errs = chance(seed, index) < (label === 'wrong' ? falseApproval : falseRejection);
    return (label === 'right') === errs ? 'fail' : 'pass';
  };
  function compare(first, second, count = 400) {
    const cases = Array.from({ length: count }, (_, index) => {
      const label = index % 2 ? 'right' : 'wrong';
      return { label, votes: [first(label, index), second(label, index)] };
    });
    return pairsOf(['a', 'b'], cases)[0];
  }

  test('that make the same errors are copies', () => {
    expect(compare(seat('a', 0.2, 0.1), seat('a', 0.2, 0.1))).toMatchObject({ link: 'copies', errorKappa: 1 });
  });

  test('that share only some errors are correlated', () => {
    expect(compare(seat('a', 0.4, 0.3), seat('a', 0.15, 0.1)).link).toBe('correlated');
  });

  test('that agree because both are accurate are not linked', () => {
    const pair = compare(seat('a', 0.03, 0.03), seat('b', 0.03, 0.03));
    expect(pair.agreement.rate).toBeGreaterThan(0.9);
    expect(pair.link).toBe('none_found');
  });

  test('that are both lenient, but independently so, are not linked', () => {
    const pair = compare(seat('a', 0.8, 0), seat('b', 0.8, 0));
    expect(pair.link).toBe('none_found');
    expect(Math.abs(pair.errorKappa)).toBeLessThan(0.15);
  });

  test.each([
    ['never err', 0],
    ['pass everything', 1],
  ])('that %s agree fully, which shows nothing', (_, falseApproval) => {
    const pair = compare(seat('a', falseApproval, 0), seat('b', falseApproval, 0));
    expect(pair).toMatchObject({ agreement: { rate: 1 }, errorKappa: null, link: 'too_few_errors' });
  });

  test('are compared only where both voted', () => {
    const silent = (label, index) => (index < 100 ? 'missing' : index < 150 ? null : seat('a', 0.2, 0.1)(label, index));
    expect(compare(seat('a', 0.2, 0.1), silent).agreement).toMatchObject({ count: 250, of: 250 });
  });

  test('that are independent are called linked about once in a hundred panels or less', () => {
    const links = Array.from({ length: 200 }, (_, n) => compare(seat(`a${n}`, 0.3, 0.1), seat(`b${n}`, 0.3, 0.1), 80));
    expect(links.filter(({ link }) => link === 'copies' || link === 'correlated').length).toBeLessThanOrEqual(4);
  });
});
