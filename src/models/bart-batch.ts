// A decoder's row depends only on the tokens before it, so targets that begin alike can share rows. A batch is a tree
// of their beginnings, in which each row attends to its ancestors. Nothing is padded.

export interface TargetTree {
  tokens: number[];
  /** For each row, the rows on the way from the root to it, itself included. */
  ancestors: number[][];
  /** For each target, the row that predicts each of its tokens. */
  paths: number[][];
}

/** Takes the targets in order, and starts another tree once one has `rows` rows. */
export function targetTrees(targets: readonly (readonly number[])[], startToken: number, rows: number): TargetTree[] {
  const trees: TargetTree[] = [];
  const children = new Map<string, number>();
  for (const target of targets) {
    if ((trees.at(-1)?.tokens.length ?? rows) >= rows) {
      trees.push({ tokens: [], ancestors: [], paths: [] });
      children.clear();
    }
    const { tokens, ancestors, paths } = trees.at(-1)!;
    let path: number[] = [];
    for (const token of [startToken, ...target.slice(0, -1)]) {
      const edge = `${path.at(-1)} ${token}`;
      if (!children.has(edge)) {
        children.set(edge, tokens.length);
        ancestors.push([...path, tokens.length]);
        tokens.push(token);
      }
      path = ancestors[children.get(edge)!]!;
    }
    paths.push(path);
  }
  return trees;
}

/** To add to attention scores, [rows, rows]. */
export function treeMask({ ancestors }: TargetTree): Float32Array {
  const mask = new Float32Array(ancestors.length ** 2).fill(-1e9);
  for (const [row, chain] of ancestors.entries()) for (const seen of chain) mask[row * ancestors.length + seen] = 0;
  return mask;
}
