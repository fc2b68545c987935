/** Numbers from 0 up to 1. */
export type Random = () => number;

/** SplitMix32: a counter, scrambled. */
export function seededRandom(seed: number): Random {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let z = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function shuffled<Item>(items: Iterable<Item>, random: Random): Item[] {
  const order = [...items];
  for (let i = order.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [order[i], order[j]] = [order[j]!, order[i]!];
  }
  return order;
}

/** Up to `count` items, without replacement. */
export function drawSome<Item>(items: Iterable<Item>, count: number, random: Random): Item[] {
  return shuffled(items, random).slice(0, count);
}
