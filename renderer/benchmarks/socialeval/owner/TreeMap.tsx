import { layOut } from '../../../../shared/benchmarks/socialeval/layout.ts';
import { type Play, votesAt } from '../../../../shared/benchmarks/socialeval/results/goal.ts';
import { goalResultAt, type Tree, type TreeNode } from '../../../../shared/benchmarks/socialeval/tree.ts';
import { sum, sumOf } from '../../../../shared/sums.ts';

/** Players whose ways through the tree are drawn in one colour. */
export interface PathGroup {
  name: string;
  colour: string;
  plays: readonly Play[];
}

interface TreeMapProps {
  tree: Tree;
  groups: readonly PathGroup[];
  /** Nodes to ring, as lying on the majority's path. */
  ringed?: ReadonlySet<number>;
  chosen: number;
  onChoose(node: number): void;
}

const [COLUMN, ROW, MARGIN, LABEL_ROOM, WIDEST] = [104, 40, 24, 210, 10];

export const stopAt = (node: TreeNode): string | null =>
  node.choices.length > 0 ? null : node.isEnding ? goalResultAt(node) : 'dead end';

/** The root is on the left. A band's width is the share of a group's plays that took the choice. */
export function TreeMap({ tree, groups, ringed, chosen, onChoose }: TreeMapProps) {
  const { spots, columns, rows } = layOut(tree);
  const at = (id: number) => ({ x: MARGIN + COLUMN * spots.get(id)!.column, y: MARGIN + ROW * spots.get(id)!.row });
  const links = tree.nodes.flatMap((node) => {
    const votes = groups.map(({ plays }) => votesAt(node, plays));
    return node.choices.flatMap(({ to, broken }, place) =>
      broken ? [] : [{ from: node.id, to, counts: votes.map((each) => each[place]!) }],
    );
  });
  const curve = ({ from, to }: (typeof links)[number], shift = 0) => {
    const [a, b] = [at(from), at(to)];
    const middle = (a.x + b.x) / 2;
    return `M${a.x},${a.y + shift}C${middle},${a.y + shift} ${middle},${b.y + shift} ${b.x},${b.y + shift}`;
  };
  const size = { width: 2 * MARGIN + COLUMN * (columns - 1) + LABEL_ROOM, height: 2 * MARGIN + ROW * (rows - 1) };
  return (
    <div className="tree-map" role="group" aria-label="Map of the tree">
      <div style={size}>
        <svg {...size} aria-hidden>
          {links.map((link, index) => {
            const widths = link.counts.map(
              (count, group) => count && 1 + (WIDEST * count) / groups[group]!.plays.length,
            );
            const upTo = (end: number) => sum(widths.slice(0, end));
            return (
              <g key={index}>
                <path d={curve(link)} stroke="var(--grey)" />
                {widths.map((width, group) => (
                  <path
                    key={group}
                    d={curve(link, upTo(group) + (width - upTo(widths.length)) / 2)}
                    stroke={groups[group]!.colour}
                    strokeWidth={width}
                  />
                ))}
              </g>
            );
          })}
        </svg>
        {tree.nodes.map((node) => {
          const { x, y } = at(node.id);
          const stop = stopAt(node);
          const arrivals = groups.flatMap(({ name, plays }, group) => {
            const count = sumOf(links, ({ to, counts }) => (to === node.id ? counts[group]! : 0));
            return count > 0 ? [plays.length > 1 ? `${name} ${count}` : name] : [];
          });
          return (
            <div key={node.id} className="tree-node" style={{ left: x, top: y }} data-stop={stop}>
              <button
                type="button"
                className={ringed?.has(node.id) ? 'ringed' : undefined}
                aria-label={[`Node ${node.id}`, stop, ringed?.has(node.id) && 'on the majority’s path']
                  .filter(Boolean)
                  .join(', ')}
                aria-pressed={node.id === chosen}
                onClick={() => onChoose(node.id)}
              >
                {node.id}
              </button>
              {stop && (
                <span className="caption">
                  <span className="tree-stop">{stop}</span>
                  {arrivals.length > 0 && ` · ${arrivals.join(', ')}`}
                </span>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
