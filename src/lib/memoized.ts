/** Asks once for each first argument. Make one for a job, and let it go with the job. */
export function memoized<Args extends unknown[], T extends object | string>(
  ask: (...args: Args) => T,
): (...args: Args) => T {
  const answers = new Map<unknown, T>();
  return (...args) => {
    const answer = answers.get(args[0]) ?? ask(...args);
    answers.set(args[0], answer);
    return answer;
  };
}
