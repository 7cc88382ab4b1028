const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]{1,8}(?:(?:([\w.-]{1,100}\/[\w.-]{1,100})?#|GH-)|https?:\/\/[^\s/]{1,255}(?:\/[\w.-]{1,100}){0,3}?\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/)(\d{1,10})\b/gi;

/** Forges read no keyword in a comment or in code. Templates often hold a "Fixes #123" there as an example. */
const QUOTED = /<!--[\s\S]*?(?:-->|$)|```[\s\S]*?(?:```|$)|`[^`\n]*`?/g;

/** The issues of `repository`, which is `owner/name`, that a pull request's text says it closes. */
export function issuesClosedBy(text: string, repository: string): number[] {
  return [...text.replace(QUOTED, '\n').matchAll(CLOSING)].flatMap(([, named, linked, number]) =>
    (named ?? linked ?? repository).toLowerCase() === repository.toLowerCase() ? Number(number) : [],
  );
}
