import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { cellText } from '../../../tables/table.ts';
import type { Defect, DefectKind, NoteDefect } from '../defects.ts';
import type { AbilityQuestion } from '../questions.ts';
import { abilityOf, ORIENTATIONS } from '../taxonomy.ts';
import { castOf, isWinnable, routesOf, type Tree, type TreeNode } from '../tree.ts';
import { Labels, listOf, parseOrExplain, RawLine, RawProfile, Text } from './fields.ts';
import { distinctWrongAnswers, isForkJoin, questionText, readCharacter, readDialog, readProtagonist } from './parts.ts';
import { countHan, holds, languageOf, type Version } from './versions.ts';

const MOST_NODES = 1000;

const Spoken = z.union([z.array(RawLine), RawLine]).nullish();
const spokenText = (spoken: z.infer<typeof Spoken>) => (Array.isArray(spoken) ? spoken[0] : spoken)?.content ?? '';

const RawOption = z.object({
  cid: z.int(),
  content: Spoken,
  confusion: listOf(
    z.object({ type: Text, content: Spoken, question: z.union([z.string(), listOf(z.string())]), skill: Labels }),
  ),
});
type RawOption = z.infer<typeof RawOption>;

const RawNode = z.object({
  cid: z.int(),
  type: Text,
  dialog: listOf(RawLine),
  choices: listOf(RawOption),
  'goal achievement': z.literal([0, 1, 2]).nullish(),
  description: Text,
});
type RawNode = z.infer<typeof RawNode>;

const RawTree = z.object({
  predefined_profiles: z.array(RawProfile).min(1, 'the protagonist is missing'),
  scenario: Text,
  interactive_plot: z.array(RawNode).max(MOST_NODES, `over the limit of ${MOST_NODES} nodes a tree`),
});

export const isTreeFile = (data: unknown): boolean => holds(data, (fields) => 'interactive_plot' in fields);

function readNode(raw: RawNode, note: NoteDefect): TreeNode {
  const isEnding =
    raw.type.toLowerCase() === 'ending' || (raw.choices.length === 0 && typeof raw['goal achievement'] === 'number');
  const goal = isEnding ? (raw['goal achievement'] ?? null) : null;
  const { enters, lines } = readDialog(raw.dialog, note);
  if (raw.dialog.length === 0) note('empty dialog');
  if (raw.description !== '') {
    note('ending text in description field');
    lines.push({ text: raw.description });
  }
  const choices = (isEnding ? [] : raw.choices).map(({ cid, content }) => {
    if (Array.isArray(content)) note('list content');
    else if (isForkJoin(content?.role ?? '')) note('fork-join marker');
    if (spokenText(content) === '') note('blank option');
    return { to: cid, text: spokenText(content), broken: false };
  });
  if (isEnding && goal === null) note('unlabelled ending');
  if (!isEnding && choices.length < 2) note(choices.length === 0 ? 'dead end' : 'single option');
  return { id: raw.cid, enters, lines, choices, isEnding, goal };
}

/** The nodes that can be reached, each before those that it leads to. Marks the choices that cannot be followed. */
function linkNodes(all: readonly TreeNode[], noteAt: (node: number) => NoteDefect): TreeNode[] {
  const byId = new Map<number, TreeNode>();
  for (const node of all) {
    if (byId.has(node.id)) noteAt(node.id)('duplicate id');
    else byId.set(node.id, node);
  }
  const root = byId.get(0);
  if (!root) throw new UserError('bad-input', 'interactive_plot: no node has the cid 0, where a story starts.');
  const [begun, finished] = [new Set<TreeNode>(), new Set<TreeNode>()];
  const visit = (node: TreeNode) => {
    begun.add(node);
    for (const choice of node.choices.toReversed()) {
      const next = byId.get(choice.to);
      if (next && finished.has(next)) noteAt(next.id)('merging branches');
      else if (next && !begun.has(next)) visit(next);
      else {
        choice.broken = true;
        noteAt(node.id)(next ? 'cycle' : 'dangling id');
      }
    }
    finished.add(node);
  };
  visit(root);
  for (const node of byId.values()) if (!finished.has(node)) noteAt(node.id)('unreachable node');
  return [...finished].reverse();
}

/** The question that an option is the right answer to, if it has all that one needs. */
function readAsked({ content, confusion }: RawOption, note: NoteDefect) {
  const right = spokenText(content);
  const distractors = confusion
    .filter(({ type }) => type === 'skill confusion')
    .map((each) => spokenText(each.content));
  const wrong = distinctWrongAnswers(right, distractors, note);
  const asked = confusion.find(({ type }) => type === 'skill question');
  if (!asked) return null;
  if (typeof asked.question === 'string') note('question as string');
  const [text = ''] = [asked.question].flat();
  if (text.includes('#skill#')) note('skill tag in question');
  const prompt = questionText(text);
  if (prompt === '') note('empty question');
  if (prompt === '' || right === '' || wrong.length === 0) return null;
  if (!asked.skill.every(abilityOf)) note('unknown ability');
  return { prompt, right, wrong, labels: asked.skill };
}

function orientationOf(given: unknown, fileName: string) {
  const codes = [cellText(given), fileName].map((text) => /\[(-?\d,-?\d)]/.exec(text)?.[1]);
  const [found] = codes.flatMap((code) => ORIENTATIONS.filter((each) => each.code === code));
  if (found) return found.name;
  const known = ORIENTATIONS.map(({ code }) => `[${code}]`).join(' ');
  throw new UserError('bad-input', `predefined_profiles[0].orientation: expected one of ${known}.`);
}

export interface ReadTree {
  tree: Tree;
  /** Equal for a tree and its translation: the orientation, then the node ids and where their options lead. */
  shape: string;
  /** `node` is the one that the right answer leads to. */
  questions: (AbilityQuestion & { from: number; node: number })[];
}

export function readTree(version: Version, fileName: string, entry: string | null = null): ReadTree {
  const raw = parseOrExplain(RawTree, version.data);
  const defects = new Map<string, Defect>();
  const noteAt = (node: number | null) => (kind: DefectKind) => void defects.set(`${kind} ${node}`, { kind, node });
  const note = noteAt(null);

  const [first, ...others] = raw.predefined_profiles;
  const protagonist = readProtagonist(first!, note);
  const orientation = orientationOf(first!.orientation, fileName);
  const language = version.language ?? languageOf(fileName, protagonist.about + protagonist.goal + raw.scenario);
  const read = new Map(raw.interactive_plot.map((node) => [readNode(node, noteAt(node.cid)), node]));
  const nodes = linkNodes([...read.keys()], noteAt);

  const root = nodes[0]!;
  root.enters.unshift(...others.map((profile) => readCharacter(profile, note)));
  if (raw.scenario === '') note('null scenario');
  else if (!read.get(root)!.dialog.some(({ role }) => role === 'content')) root.lines.unshift({ text: raw.scenario });
  if (!isWinnable({ nodes })) note('no success ending');
  if (nodes.every(({ goal }) => goal === null)) note('no labelled ending');
  if (language === 'en' && countHan(JSON.stringify(version.data)) > 0) note('Chinese left in English');

  const questions = [...routesOf({ nodes })].flatMap(([from, route]) => {
    const cast = castOf(route.nodes);
    const story = route.nodes.flatMap(({ lines }, step) => {
      const said = route.choices[step]?.text;
      return said ? [...lines, { speaker: protagonist.name, text: said }] : lines;
    });
    return read.get(route.nodes.at(-1)!)!.choices.flatMap((option) => {
      const asked = readAsked(option, noteAt(from));
      return asked ? [{ ...asked, language, protagonist, cast, story, from, node: option.cid }] : [];
    });
  });
  const links = raw.interactive_plot.map(({ cid, choices }) => [cid, choices.map((option) => option.cid)]);
  const tree = { language, orientation, entry, protagonist, nodes, defects: [...defects.values()] };
  return { tree, shape: JSON.stringify([orientation, links]), questions };
}
