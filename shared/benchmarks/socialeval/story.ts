import type { TranscriptLine } from '../../nouns/item.ts';
import { seededRandom } from '../../random.ts';
import type { StoryLanguage } from './taxonomy.ts';
import { castOf, type Character, type Choice, type Protagonist, type Scene, type Tree } from './tree.ts';

export interface StoryView {
  language: StoryLanguage;
  you: Protagonist;
  cast: Character[];
  /** `said` is the choice that closed the scene: blank for saying nothing, and null in the last. */
  scenes: { lines: TranscriptLine[]; said: string | null }[];
  /** Shuffled. Empty once the story is over. */
  choices: { id: string; text: string }[];
}

/** Made from the text alone, so that it tells a player nothing that they cannot already read. */
export function idOf(node: Scene, choice: Choice): string {
  const repeat = node.choices.filter(({ text }) => text === choice.text).indexOf(choice);
  const random = seededRandom('choice', choice.text, repeat);
  return Array.from({ length: 8 }, () => Math.floor(random() * 36).toString(36)).join('');
}

/** What a player sees, having come through `nodes` by `choices`. */
export function storyView(
  { language, protagonist }: Pick<Tree, 'language' | 'protagonist'>,
  { nodes, choices }: { nodes: readonly Scene[]; choices: readonly Choice[] },
  offered: readonly Choice[],
): StoryView {
  return {
    language,
    you: protagonist,
    cast: castOf(nodes),
    scenes: nodes.map(({ lines }, index) => ({ lines, said: choices[index]?.text ?? null })),
    choices: offered.map((choice) => ({ id: idOf(nodes.at(-1)!, choice), text: choice.text })),
  };
}
