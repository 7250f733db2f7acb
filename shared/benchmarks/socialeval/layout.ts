import { nodeAfter, routesOf, type Tree, type TreeNode } from './tree.ts';

/** A place on a tree's map: a column for each decision, and a row for each place where the story stops. */
export interface Spot {
  column: number;
  row: number;
}

/** Each node sits level with the middle of those that it leads to. */
export function layOut(tree: Tree): { spots: Map<number, Spot>; columns: number; rows: number } {
  const routes = routesOf(tree);
  const spots = new Map<number, Spot>();
  let [columns, rows] = [0, 0];
  const place = (node: TreeNode, column: number): number => {
    const below = node.choices
      .filter((choice) => routes.get(choice.to)?.choices.at(-1) === choice)
      .map((choice) => place(nodeAfter(tree, choice)!, column + 1));
    const row = below.length === 0 ? rows++ : (below[0]! + below.at(-1)!) / 2;
    columns = Math.max(columns, column + 1);
    spots.set(node.id, { column, row });
    return row;
  };
  place(tree.nodes[0]!, 0);
  return { spots, columns, rows };
}
