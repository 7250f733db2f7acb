/** A seeded source of numbers in [0, 1). */
export type Random = () => number;

/** The same parts always give the same stream: sfc32, with its state hashed from them. */
export function seededRandom(...parts: readonly (string | number)[]): Random {
  const text = JSON.stringify(parts);
  let a = 0x6a09e667;
  let b = 0x3c6ef372;
  let c = 0x510e527f;
  let counter = 1;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    a = Math.imul(a ^ code, 0x9e3779b1) ^ (c >>> 15);
    b = Math.imul(b ^ code, 0x85ebca6b) ^ (a >>> 13);
    c = Math.imul(c ^ code, 0xc2b2ae35) ^ (b >>> 16);
  }
  const next = () => {
    const sum = (((a + b) | 0) + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (let round = 0; round < 15; round++) next();
  return next;
}

/** A shuffled copy (Fisher-Yates). */
export function shuffled<T>(values: readonly T[], random: Random): T[] {
  const result = [...values];
  for (let last = result.length - 1; last > 0; last--) {
    const chosen = Math.floor(random() * (last + 1));
    [result[last], result[chosen]] = [result[chosen]!, result[last]!];
  }
  return result;
}

export const pickOne = <Value>(values: readonly Value[], random: Random): Value =>
  values[Math.floor(random() * values.length)]!;
