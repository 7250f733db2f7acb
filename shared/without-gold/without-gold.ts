import { PANEL_NAMES } from '../analysis/panel-names.ts';
import { type Decision, decide } from '../baseline/comparisons.ts';
import { type Measured, type ScoreFigure, withInterval } from '../baseline/figures.ts';
import { MOST_UNPARSED_UNSAID, type RowName, type Scoresheet } from '../baseline/scoresheet.ts';
import type { IntervalLevel } from '../statistics/mean-interval.ts';
import { sumOf } from '../sums.ts';
import { compareNaturally } from '../text.ts';
import {
  closenessScorer,
  commonScale,
  isOnScale,
  type ItemScores,
  matchScorer,
  type Scorer,
  type SharedItem,
  sharedItems,
  spreadScorer,
} from './item-scores.ts';
import { type Frame, frameOf, measureScores, withPairsInfluence } from './means.ts';

/** One measure of one row, in points: the percentage that matches, or 100 less the distance as a percentage of the scale. */
export interface Closeness {
  score: ScoreFigure;
  /** Where the set has a draw, the score without weights. */
  onItemsDrawn: ScoreFigure | null;
}

export interface RowWithoutGold extends RowName {
  match: Closeness;
  closeness: Closeness | null;
  /** On a scale, `closeness` with each reply that is off the scale counted as far as any could be. */
  closenessAtLeast: ScoreFigure | null;
  leavesMuchOut: boolean;
  /** A model's lead over the average person: in `closeness` on a scale, else in `match`. */
  gap: ScoreFigure | null;
  decision: Decision | null;
  /** A model's Jensen-Shannon distance from the people's answers, times 100, and its mean number of samples an item. */
  spread: { distance: ScoreFigure; samples: number } | null;
}

function framed(sheet: Scoresheet, scorer: Scorer) {
  const frame = frameOf(sheet, scorer.items, scorer.person);
  return { ...scorer, frame, person: withPairsInfluence(frame, scorer.person) };
}

const figureOf = (frame: Frame, scores: ItemScores, level?: IntervalLevel) =>
  withInterval(measureScores(frame, scores), level);

const closenessOf = (frame: Frame, scores: ItemScores): Closeness => ({
  score: figureOf(frame, scores),
  onItemsDrawn: frame.design && figureOf({ ...frame, design: null }, scores),
});

function modelsOn({ table }: Scoresheet, items: readonly SharedItem[]) {
  const answered = new Set(items.flatMap(({ samples }) => [...samples.keys()]));
  return Array.from(answered, (rater) => {
    const { id, name } = table.raters[rater]!;
    return { rater, key: `model-${id}`, name, kind: 'model' as const };
  }).sort((a, b) => compareNaturally(a.name, b.name));
}

/** The measure that leads: closeness to the others' mean on a scale, else the match with their plurality. */
function measuresOf(sheet: Scoresheet) {
  const items = sharedItems(sheet.table, sheet.panel, sheet.rule);
  const scale = commonScale(sheet.table, items);
  const match = framed(sheet, matchScorer(sheet.table, items, sheet.rule));
  const closeness = scale && framed(sheet, closenessScorer(items, scale));
  const lead = closeness ?? match;
  const leadOf = (rater: number) => lead.model(rater, scale ? isOnScale : undefined);
  return { items, scale, match, closeness, lead, leadOf };
}

/**
 * People and models against the same other people, on the items that have no gold; null if no such item has two votes.
 * Without a `margin` there are no verdicts, and each gap's interval stands by itself.
 */
export function withoutGoldOf(sheet: Scoresheet, margin: number | null) {
  const { table, panel, rule } = sheet;
  if (table.items.every(({ gold }) => gold !== null)) return null;
  const { items, scale, match, closeness, lead, leadOf } = measuresOf(sheet);
  if (!match.person.some(Boolean)) return null;
  const [models, spreadOf] = [modelsOn(sheet, items), spreadScorer(items)];
  const level = { comparisons: margin === null ? 1 : models.length };

  function modelRow({ rater, ...name }: (typeof models)[number]): RowWithoutGold {
    const samples = items.flatMap((item) => item.samples.get(rater) ?? []);
    const offScale = closeness ? samples.filter((code) => !isOnScale(code)).length : 0;
    const leavesMuchOut = offScale > MOST_UNPARSED_UNSAID * samples.length;
    const [scores, strictly] = [leadOf(rater), offScale > 0 ? lead.model(rater) : null];
    const gaps: [Measured, ...Measured[]] = [measureScores(lead.frame, scores, lead.person)];
    if (strictly && leavesMuchOut) gaps.push(measureScores(lead.frame, strictly, lead.person));
    const [led, distance] = [closenessOf(lead.frame, scores), figureOf(match.frame, spreadOf(rater))];
    return {
      ...name,
      match: closeness ? closenessOf(match.frame, match.model(rater)) : led,
      closeness: closeness && led,
      closenessAtLeast: closeness && (strictly ? figureOf(lead.frame, strictly) : led.score),
      leavesMuchOut,
      gap: withInterval(gaps[0], level),
      decision: margin === null ? null : decide(gaps, { ...level, margin }, table),
      spread: { distance, samples: samples.length / distance.n },
    };
  }

  const kind = `${panel}-individual` as const;
  const ofPerson = closeness && closenessOf(closeness.frame, closeness.person);
  const person: RowWithoutGold = {
    key: kind,
    name: PANEL_NAMES[panel].individual,
    kind,
    match: closenessOf(match.frame, match.person),
    closeness: ofPerson,
    closenessAtLeast: ofPerson && ofPerson.score,
    leavesMuchOut: false,
    gap: null,
    decision: null,
    spread: null,
  };
  // Declining to answer must not raise a model's rank.
  const rankOf = (row: RowWithoutGold) => (row.closenessAtLeast ?? row.match.score).value ?? -1;
  return {
    panel,
    rule,
    margin,
    isMultiple: table.form === 'multiple',
    /** From the scale's lowest step to its highest; null where the match leads. */
    range: scale && Math.max(...scale) - Math.min(...scale),
    raters: new Set(items.flatMap(({ votes }) => [...votes.keys()])).size,
    votes: sumOf(items, ({ votes }) => votes.size) / items.length,
    coversNewRaters: lead.frame.varying > 0,
    unrepresented: lead.frame.design?.unrepresented ?? 0,
    shortfalls: table.shortfalls ?? [],
    interim: table.interim,
    person,
    models: models.map(modelRow).sort((a, b) => rankOf(b) - rankOf(a)),
  };
}
export type WithoutGold = NonNullable<ReturnType<typeof withoutGoldOf>>;

/** The ids of the items behind a row's leading figure. */
export function itemsWithoutGold(sheet: Scoresheet, key: string): number[] {
  const { items, lead, leadOf } = measuresOf(sheet);
  const model = modelsOn(sheet, items).find((each) => each.key === key);
  const scores = model ? leadOf(model.rater) : lead.person;
  return items.flatMap(({ place }, at) => (scores[at] ? sheet.table.items[place]!.head.id : []));
}
