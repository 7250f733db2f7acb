import { z } from 'zod';
import { shownAt, type Walk } from './game.ts';
import { storyView } from './story.ts';
import { type Choice, nodeAfter, Scene, Tree, type TreeNode } from './tree.ts';

export const STORIES = 'stories';

/** A tree as a packet holds it: every branch's text, and no label, orientation or id from the file. */
export const PackedStory = Tree.pick({ language: true, protagonist: true }).extend({ nodes: z.array(Scene).min(1) });
export type PackedStory = z.infer<typeof PackedStory>;

/** Choices come in the order to be shown, and nodes are numbered by that order, so that neither betrays the file's. */
export function packStory(walk: Walk): PackedStory {
  const { tree } = walk;
  // A set's iteration goes on into what is added to it.
  const reached = new Set<TreeNode>([tree.nodes[0]!]);
  for (const node of reached) {
    for (const next of shownAt(walk, node).flatMap((choice) => nodeAfter(tree, choice) ?? [])) reached.add(next);
  }
  const numbers = new Map([...reached].map(({ id }, number) => [id, number]));
  const nodes = [...reached].map((node, id) => {
    const choices = shownAt(walk, node).map(({ to, text, broken }) => ({
      to: broken ? 0 : numbers.get(to)!,
      text,
      broken,
    }));
    return { id, enters: node.enters, lines: node.lines, choices };
  });
  return { language: tree.language, protagonist: tree.protagonist, nodes };
}

/** One choice in a ballot: the `story`'s place in the packet, the `node` as the packet numbers it, and the `place` chosen. */
export const Chosen = z.object({ story: z.int().min(0), node: z.int().min(0), place: z.int().min(0) });
export type Chosen = z.infer<typeof Chosen>;

/** `chosen` is earliest first, and the first choice at a node stands: there is no going back. */
export function followStory(story: PackedStory, index: number, chosen: readonly Chosen[]) {
  const nodes = [story.nodes[0]!];
  const choices: Choice[] = [];
  let node = story.nodes[0];
  while (node) {
    const { id } = node;
    const choice: Choice | undefined =
      node.choices[chosen.find((each) => each.story === index && each.node === id)?.place ?? -1];
    if (!choice) break;
    choices.push(choice);
    node = nodeAfter(story, choice);
    if (node) nodes.push(node);
  }
  return {
    node: nodes.at(-1)!.id,
    /** Where each choice stood in the list shown. */
    places: choices.map((choice, step) => nodes[step]!.choices.indexOf(choice)),
    view: storyView(story, { nodes, choices }, node?.choices ?? []),
  };
}
