// BIRCH (Zhang et al.) drops each point down a tree of running sums, into the nearest subcluster that stays tight with
// it. Ward then groups the subclusters' centres. Nodes split as scikit-learn's do.

import { sum } from "../../core/collections.js";
import { cheapest, nearest, PairTable, type Point, squaredDistance } from "./points.js";
import { ward } from "./ward.js";

interface Entry {
  count: number;
  centre: Point;
  /** The summed squared distance of its points from the centre. */
  scatter: number;
  children?: Entry[];
}

export function birch(points: readonly Point[], clusters: number, radius: number, branching: number): number[] {
  const insert = (node: Entry[], point: Point): void => {
    const fresh: Entry = { count: 1, centre: point, scatter: 0 };
    const index = cheapest(node.length, (i) => squaredDistance(point, node[i]!.centre));
    const { children } = node[index]!;
    const grown = combine([node[index]!, fresh]);
    if (children) {
      insert(children, point);
      if (children.length <= branching) node[index] = { ...grown, children };
      else [node[index], node[node.length]] = split(children);
    } else if (grown.scatter / grown.count <= radius ** 2) node[index] = grown;
    else node.push(fresh);
  };

  let root: Entry[] = [{ count: 1, centre: points[0]!, scatter: 0 }];
  for (const point of points.slice(1)) {
    insert(root, point);
    if (root.length > branching) root = split(root);
  }
  const centres = leaves(root);
  const labels = ward(centres, { clusters });
  return points.map((point) => labels[nearest(point, centres)]!);
}

function combine(entries: readonly Entry[]): Entry {
  const count = sum(entries.map((entry) => entry.count));
  const total = new Float64Array(entries[0]!.centre.length);
  for (const entry of entries) for (let i = 0; i < total.length; i++) total[i]! += entry.count * entry.centre[i]!;
  const centre = total.map((x) => x / count);
  const scatter = sum(entries.map((entry) => entry.scatter + entry.count * squaredDistance(entry.centre, centre)));
  return { count, centre, scatter };
}

/** The two entries farthest apart each take those nearer to them. */
function split(node: readonly Entry[]): [Entry, Entry] {
  const table = new PairTable(node.map((entry) => entry.centre));
  let [a, b] = [0, 1];
  for (let i = 0; i < node.length; i++) {
    for (let j = i + 1; j < node.length; j++) if (table.get(i, j) > table.get(a, b)) [a, b] = [i, j];
  }
  const side = (first: boolean): Entry => {
    const children = node.filter((_, i) => (i === a || table.get(i, a) < table.get(i, b)) === first);
    return { ...combine(children), children };
  };
  return [side(true), side(false)];
}

function leaves(node: readonly Entry[]): Point[] {
  return node.flatMap((entry) => (entry.children ? leaves(entry.children) : [entry.centre]));
}
