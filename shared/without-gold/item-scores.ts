import { ABSTAINED, type LabelledItem, type LabelTable, UNPARSED } from '../analysis/label-table.ts';
import type { MajorityRule } from '../analysis/majority.ts';
import { scoresOf } from '../analysis/panel-ratings.ts';
import { splitLabels } from '../nouns/answer.ts';
import type { Panel } from '../nouns/rater.ts';
import { oncePer } from '../once.ts';
import { jensenShannon } from '../statistics/jensen-shannon.ts';
import { countEach } from '../sums.ts';
import { againstAll, closenessToMean, type ItemScore, leaveOneOut, plurality, type Reference } from './reference.ts';

/** An item with no gold on which people can be left out in turn. Raters go by their place in the table. */
export interface SharedItem {
  place: number;
  votes: Map<number, number>;
  samples: Map<number, number[]>;
}

/** A row's scores, in the order of the shared items. An item that it has none on is undefined. */
export type ItemScores = (ItemScore | undefined)[];

function answersOn(table: LabelTable, place: number, panel: Panel): SharedItem {
  const { start, end } = table.items[place]!;
  const [votes, samples] = [new Map<number, number>(), new Map<number, number[]>()];
  for (let row = start; row < end; row++) {
    const [rater, code] = [table.rater[row]!, table.code[row]!];
    const { kind } = table.raters[rater]!;
    if (kind === panel && code >= ABSTAINED && !votes.has(rater)) votes.set(rater, code);
    if (kind === 'model' && code >= UNPARSED) samples.set(rater, [...(samples.get(rater) ?? []), code]);
  }
  return { place, votes, samples };
}

export function sharedItems(table: LabelTable, panel: Panel, { minVotes }: MajorityRule): SharedItem[] {
  if (table.form === 'text') return [];
  return table.items
    .flatMap(({ gold, start, end }, place) => (gold === null && end - start > 1 ? answersOn(table, place, panel) : []))
    .filter(({ votes }) => votes.size >= Math.max(2, minVotes));
}

/** The values of the steps, if every one of these items has the same scale. Different scales are never pooled. */
export function commonScale({ level, items }: LabelTable, shared: readonly SharedItem[]): number[] | null {
  if (level === 'nominal') return null;
  const lists = new Set(
    Array.from(new Set(shared.map(({ place }) => items[place]!.options)), (each) => JSON.stringify(each)),
  );
  const options = lists.size === 1 ? items[shared[0]!.place]!.options : [];
  return options.length > 1 ? scoresOf(options, true) : null;
}

/** Items were mostly answered just as some other was, so each case is worked out once. */
function oncePerCodes<Result>(work: (codes: readonly number[]) => Result): (codes: readonly number[]) => Result {
  const known = new Map<string, Result>();
  return (codes) => {
    const key = codes.toSorted((a, b) => a - b).join();
    if (!known.has(key)) known.set(key, work(codes));
    return known.get(key)!;
  };
}

const leavingOneOut = (reference: Reference) =>
  oncePerCodes((votes) => {
    const scores = leaveOneOut(countEach(votes), reference);
    return scores && { person: scores.person, model: oncePerCodes((samples) => scores.model(countEach(samples))) };
  });

/** The average person's scores, and any model's, by one measure. */
export interface Scorer {
  /** The shared items, each with the votes that count in this measure. */
  items: readonly SharedItem[];
  person: ItemScores;
  model(rater: number, counts?: (code: number) => boolean): ItemScores;
}

function scorer(items: readonly SharedItem[], scoringAt: (place: number) => ReturnType<typeof leavingOneOut>): Scorer {
  const scorings = items.map(({ place, votes }) => scoringAt(place)([...votes.values()]));
  return {
    items,
    person: scorings.map((scoring) => scoring?.person),
    model: (rater, counts = () => true) =>
      scorings.map((scoring, at) => {
        const samples = items[at]!.samples.get(rater)?.filter(counts) ?? [];
        return samples.length > 0 ? scoring?.model(samples) : undefined;
      }),
  };
}

export function matchScorer(table: LabelTable, items: readonly SharedItem[], { ignoreAbstain }: MajorityRule): Scorer {
  const single = leavingOneOut(plurality({}, ignoreAbstain));
  const multiple = oncePer((options: LabelledItem['options']) =>
    leavingOneOut(plurality({ members: options.map(splitLabels) }, ignoreAbstain)),
  );
  return scorer(items, (place) => (table.form === 'multiple' ? multiple(table.items[place]!.options) : single));
}

export const isOnScale = (code: number): boolean => code >= 0;

export function closenessScorer(items: readonly SharedItem[], scale: readonly number[]): Scorer {
  const scoring = leavingOneOut(closenessToMean(scale));
  const onScale = items.map((item) => ({
    ...item,
    votes: new Map([...item.votes].filter(([, code]) => isOnScale(code))),
  }));
  return scorer(onScale, () => scoring);
}

/** Returns a model's Jensen-Shannon distances from the people's spread of answers. */
export function spreadScorer(items: readonly SharedItem[]): (rater: number) => ItemScores {
  const against = oncePerCodes((votes) =>
    oncePerCodes((samples) => againstAll(countEach(votes), (people) => jensenShannon(countEach(samples), people))),
  );
  const scorings = items.map(({ votes }) => against([...votes.values()]));
  return (rater) =>
    items.map(({ samples }, at) => (samples.has(rater) ? scorings[at]!(samples.get(rater)!) : undefined));
}
