const ROUNDS = 3;

export interface Race {
  name: string;
  items: number;
  /** Each returns seconds. */
  ours(): Promise<number>;
  theirs(): Promise<number>;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Takes turns, so that a busy moment hits both sides, and prints each side's median. */
export async function race({ name, items, ours, theirs }: Race): Promise<void> {
  const rounds: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await ours(), await theirs()]);
  const [own, peer] = [0, 1].map((side) => items / median(rounds.map((round) => round[side]!)));
  console.log(`${name}: kpa ${own!.toFixed(0)}/s, PyTorch ${peer!.toFixed(0)}/s, ratio ${(own! / peer!).toFixed(2)}`);
}
