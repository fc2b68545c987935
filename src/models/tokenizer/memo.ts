/**
 * Remembers results for keys of up to `budget` characters in all. When that is spent it starts again, which costs
 * less than keeping an order of use, and the keys that recur are soon back.
 */
export function memoise<T>(compute: (key: string) => T, budget: number): (key: string) => T {
  const known = new Map<string, T>();
  let spent = 0;
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      value = compute(key);
      if (key.length > budget) return value;
      spent += key.length;
      if (spent > budget) {
        known.clear();
        spent = key.length;
      }
      known.set(key, value);
    }
    return value;
  };
}
