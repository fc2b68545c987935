/** Union-find over the numbers below `size`. */
export class DisjointSets {
  private readonly parents: number[];

  constructor(size: number) {
    this.parents = Array.from({ length: size }, (_, index) => index);
  }

  find(item: number): number {
    const { parents } = this;
    let at = item;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at]!]!;
      at = parents[at]!;
    }
    return at;
  }

  /** The joint set goes by the name of `into`'s. */
  join(item: number, into: number): void {
    this.parents[this.find(item)] = this.find(into);
  }
}
