/** The one estimate of a text's tokens. Money is reserved for the `most`, and a request is refused only on the `least`. */
export function tokensIn(bytes: number): { least: number; likely: number; most: number } {
  return { least: Math.ceil(bytes / 4), likely: Math.ceil(bytes / 3), most: Math.ceil(bytes / 2) };
}
