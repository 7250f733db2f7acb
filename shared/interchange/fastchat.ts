import { z } from 'zod';
import { readReply } from '../models/read-reply.ts';
import type { Block, PairText } from '../nouns/item.ts';
import { type Entry, hasKeys } from '../tables/table.ts';
import { formatCount, plural, quoted, quotedList } from '../text.ts';
import { damageOf, type ForeignFile, type ForeignRow, type ForeignWork, Id, NO_CONTENT } from './foreign.ts';

const Winner = z.enum(['model_1', 'model_2', 'tie', 'error']);
const Judgement = z.object({
  question_id: Id,
  turn: Id.default('1'),
  model_1: Id,
  model_2: Id,
  g1_winner: Winner,
  g2_winner: Winner,
  judge: z.tuple([z.string(), z.string()]),
  g1_user_prompt: z.string().nullish(),
  g1_judgment: z.string().nullish(),
  g2_judgment: z.string().nullish(),
});
type Judgement = z.infer<typeof Judgement>;

/** What the judge's A, B and C stood for in each game. The winners are written in the first game's terms already. */
const GAMES = [
  { game: 'g1', order: ['model_1', 'model_2', 'tie'] },
  { game: 'g2', order: ['model_2', 'model_1', 'tie'] },
] as const;

export const isFastChatPairs = ([first]: readonly unknown[]): boolean =>
  hasKeys(first, 'question_id', 'model_1', 'model_2', 'g1_winner', 'g2_winner');

const keyOf = ({ question_id, turn, model_1, model_2 }: Judgement) => [question_id, turn, model_1, model_2].join('/');

/** What a judge's prompt holds between "[The Start of X]" and "[The End of X]". One of several turns marks it with <| and |>. */
function partOf(prompt: string, name: string): PairText | undefined {
  const between = (open: string, close: string) =>
    prompt.split(`${open}The Start of ${name}${close}`)[1]?.split(`${open}The End of ${name}${close}`)[0]?.trim();
  const turns = between('<|', '|>');
  if (turns === undefined) return between('[', ']');
  // The letter is left out, since it would tell a rater the original order.
  const [, ...parts] = turns.split(/^### (User|Assistant|Reference answer)(?: [AB])?:$/m);
  return parts.flatMap((speaker, at) => (at % 2 === 0 ? [{ speaker, text: parts[at + 1]!.trim() }] : []));
}

/** Null where the prompt is not from one of FastChat's own templates. */
function blocksOf(prompt: string): Block[] | null {
  const [first, second] = ['A', 'B'].map(
    (letter) =>
      partOf(prompt, `Assistant ${letter}'s Answer`) ?? partOf(prompt, `Assistant ${letter}'s Conversation with User`),
  );
  if (first === undefined || second === undefined) return null;
  const blocks: Block[] = [];
  const question = prompt
    .split(/\[The Start of |<\|The Start of /)[0]!
    .replace('[User Question]', '')
    .trim();
  if (question) blocks.push({ kind: 'prose', text: question });
  const [heading, reference] = ['Reference answer', partOf(prompt, 'Reference Answer')];
  if (typeof reference === 'string') blocks.push({ kind: 'prose', heading, text: reference });
  else if (reference) blocks.push({ kind: 'transcript', heading, lines: reference });
  return [...blocks, { kind: 'pair', texts: [first, second] }];
}

function itemOf(line: Judgement): ForeignWork['item'] {
  const { question_id: question, turn, model_1, model_2, g1_user_prompt: given } = line;
  const text = given || `Question ${question}, turn ${turn}. The file does not hold the two answers.`;
  const blocks = blocksOf(text);
  const prompt = 'Which answer is better? model_1 is assistant A, and model_2 is assistant B.';
  const shown = blocks ? { blocks } : { blocks: [{ kind: 'prose' as const, text }], prompt };
  const facets = { 'first-by': model_1, 'second-by': model_2, turn };
  return { key: keyOf(line), content: { ...NO_CONTENT, ...shown, facets, cluster: question } };
}

/** FastChat takes [[A]] wherever it stands, even in a judgement that goes on to another verdict. */
const endsOtherwise = (line: Judgement) =>
  GAMES.some(({ game, order }) => {
    const { value } = readReply(line[`${game}_judgment`] ?? null, {
      kind: 'single',
      options: [...order],
      allowAbstain: false,
    });
    return value !== null && line[`${game}_winner`] !== 'error' && value !== line[`${game}_winner`];
  });

function notesOn(lines: readonly Judgement[]): string[] {
  const decided = lines.filter(({ g1_winner, g2_winner }) => g1_winner !== 'error' && g2_winner !== 'error');
  const alike = decided.filter(({ g1_winner, g2_winner }) => g1_winner === g2_winner);
  const wins = (side: string) => formatCount(alike.filter(({ g1_winner }) => g1_winner === side).length);
  const doubtful = lines.filter(endsOtherwise).map(keyOf);
  const notes = [
    `the two orders are the judge’s samples 0 and 1. They agree on ${formatCount(alike.length)} of ${plural(decided.length, 'pair')} with both verdicts: ` +
      `model_1 wins ${wins('model_1')} and model_2 wins ${wins('model_2')}. FastChat counts the rest as ties`,
  ];
  if (doubtful.length > 0)
    notes.push(
      `the file’s winner is kept, though the judge’s words end in another verdict, on ${quotedList(doubtful)}`,
    );
  return notes;
}

export function readFastChat(entries: Iterable<Entry>): ForeignFile {
  const parsed = Array.from(entries, ({ value, number }) => ({ ...Judgement.safeParse(value), row: number }));
  const lines = parsed.flatMap(({ data }) => (data ? [data] : []));
  // One judge has a prompt for each kind of question. Only if it saw a pair under two of them are they told apart.
  const byPair = Map.groupBy(lines, (line) => `${quoted(line.judge[0])} ${keyOf(line)}`);
  const comparesPrompts = byPair.values().some((same) => new Set(same.map(({ judge }) => judge[1])).size > 1);

  const rows = parsed.flatMap(({ data: line, error, row }): ForeignRow[] => {
    const where = { place: `line ${row}`, row };
    if (!line) return [{ ...where, refuse: damageOf(error, 'FastChat') }];
    const [name, prompt] = line.judge;
    const rater = { name: comparesPrompts ? `${name} (${prompt})` : name, kind: 'model' } as const;
    return GAMES.map(({ game, order }, sample) => {
      const winner = line[`${game}_winner`];
      const given = winner === 'error' ? { labels: [], state: 'unparsed' as const } : { labels: [winner] };
      const answer = { question: '', ...given, response: line[`${game}_judgment`] ?? '', optionOrder: [...order] };
      return { ...where, work: [{ item: itemOf(line), rater, sample, answers: [answer] }] };
    });
  });
  return { rows, notes: notesOn(lines), pair: [...GAMES[0].order] };
}
