import { z } from 'zod';

/** What can be wrong with a tree, and what is done about it. */
export const DEFECTS = {
  'no success ending': 'The tree is unwinnable. Every scored play of it fails.',
  'no labelled ending': 'No play of the tree can be scored.',
  'unlabelled ending': 'A play that ends there is unscored.',
  'goal label in dialog': 'The line is hidden, and is not taken as the label.',
  'fork-join marker': 'The marker is hidden, and is not followed.',
  'dead end': 'The story stops there, unscored.',
  'dangling id': 'The option leads nowhere. The story stops there, unscored.',
  cycle: 'The option leads back. The story stops there, unscored.',
  'duplicate id': 'The first node with the id is used.',
  'merging branches': 'Both ways in are played. Questions are built on the first.',
  'unreachable node': 'The node is left out.',
  'single option': 'It is shown as the only way on.',
  'blank option': 'It is offered as saying nothing, and makes no question.',
  'list content': 'The option’s first line is used.',
  'empty dialog': 'The node adds no lines to the story.',
  'null scenario': 'The story opens with its first node.',
  'ending text in description field': 'It is shown as the closing narration.',
  'profile without public text': 'The text under "profile" is used, or else the name alone.',
  'Chinese left in English': 'It is shown as it is.',
  'empty question': 'The option makes no question.',
  'question as string': 'It is read as the question.',
  'skill tag in question': 'The question is cut at the tag, which would give the ability away.',
  'empty distractor': 'The question is asked with one answer fewer.',
  'repeated answer': 'The question is asked without the repeat.',
  'unknown ability': 'The label counts towards no ability.',
} as const;

export type DefectKind = keyof typeof DEFECTS;
export const DEFECT_KINDS = Object.keys(DEFECTS) as DefectKind[];

/** `node` is null for a defect of the whole tree. */
export const Defect = z.object({ kind: z.enum(DEFECT_KINDS), node: z.int().nullable() });
export type Defect = z.infer<typeof Defect>;

export type NoteDefect = (kind: DefectKind) => void;
