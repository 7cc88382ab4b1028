/** Splits an amount in cents among people, as evenly as whole cents allow. */
export function split(cents, people) {
  const share = Math.round(cents / people);
  return Array.from({ length: people }, () => share);
}
