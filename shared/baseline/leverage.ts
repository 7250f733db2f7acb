import { ABSTAINED, voteAt, withFirstVotes } from '../analysis/label-table.ts';
import { countVotes, type MajorityRule, type Votes } from '../analysis/majority.ts';
import { unsettledItems } from '../analysis/stop-early.ts';
import { keptByInputs, oncePer } from '../once.ts';
import { subsetChances, type VoteCounts } from '../statistics/majority-of-k.ts';
import { PersonTally } from '../statistics/people-variance.ts';
import { sum, sumOf } from '../sums.ts';
import { earned, type Metric, type Outcome } from './metric.ts';
import { outcomeOf, parsedAnswers, type Scoresheet } from './scoresheet.ts';
import { isVote } from './voters.ts';

/** A vote as it stands among the others on its item. Nothing else about it matters to its leverage. */
interface VoteKind {
  outcome: Outcome;
  others: VoteCounts;
}

const NO_VOTES: VoteCounts = { gold: 0, abstained: 0, others: [] };

const totalOf = ({ gold, abstained, others }: VoteCounts) => gold + abstained + sum(others);

/** An item's votes without one that has this code. */
function countsLess({ options, abstained }: Votes, gold: number, code: number | null): VoteCounts {
  const outcome = code === null ? null : outcomeOf(code, gold);
  // A wrong answer in words has no option of its own, and was counted with the last wrong one.
  const wrongAt = code !== null && code >= 0 ? code : options.findLastIndex((_, place) => place !== gold);
  const wrong = options.map((count, place) =>
    place === gold ? 0 : count - +(outcome === 'wrong' && place === wrongAt),
  );
  return {
    gold: options[gold]! - +(outcome === 'correct'),
    abstained: abstained - +(code === ABSTAINED),
    others: wrong.filter((count) => count > 0).sort((a, b) => b - a),
  };
}

/** The panel's first votes, with each distinct case worked out once: most items were voted on just as some other was. */
export const votesOf = oncePer(({ table, panel, individual }: Scoresheet) => {
  const kinds: VoteKind[] = [];
  const kindOf = new Int32Array(table.code.length).fill(-1);
  const known = new Map<string, { counts: VoteCounts; kindByCode: Map<number, number> }>();
  const firstVotes = withFirstVotes(table);
  const onItem = table.items.map((item, place) => {
    const { gold, start, end } = item;
    if (gold === null) return null;
    if (parsedAnswers(individual, place) === 0) return NO_VOTES;
    const votes = countVotes(firstVotes, item, panel);
    const key = `${gold} ${votes.abstained} ${votes.options.join()}`;
    if (!known.has(key)) known.set(key, { counts: countsLess(votes, gold, null), kindByCode: new Map() });
    const { counts, kindByCode } = known.get(key)!;
    for (let answer = start; answer < end; answer++) {
      if (!isVote(table, answer, panel)) continue;
      const code = table.code[answer]!;
      if (!kindByCode.has(code)) {
        const kind = { outcome: outcomeOf(code, gold)!, others: countsLess(votes, gold, code) };
        kindByCode.set(code, kinds.push(kind) - 1);
      }
      kindOf[answer] = kindByCode.get(code)!;
    }
    return counts;
  });
  return { kinds, kindOf, onItem };
});

const chancesUnder = oncePer((rule: MajorityRule) => subsetChances(rule));

/** How a vote of `size` of these votes, drawn at random, fares. Infinity is all of them. */
export function outcomeChances(votes: VoteCounts, size: number, rule: MajorityRule) {
  const { win, abstain, tie, loss, winByLot } = chancesUnder(rule)(votes, Math.min(size, totalOf(votes)))!;
  return { correct: win, abstained: abstain, tied: tie, byLot: winByLot, wrong: loss };
}

/** A vote among `size` of each item's raters, whose score a figure adds or takes off. */
export interface PanelVote {
  size: number;
  rule: MajorityRule;
  sign: 1 | -1;
}

/** The figure on an item if one more rater is right, less that if they join the commonest wrong answer. In points. */
function leverageAmong(others: VoteCounts, panelVotes: readonly PanelVote[], metric: Metric): number {
  const [commonest = 0, ...rest] = others.others;
  const ifRight = { ...others, gold: others.gold + 1 };
  const ifWrong = { ...others, others: [commonest + 1, ...rest] };
  return sumOf(panelVotes, ({ size, rule, sign }) => {
    const scoreOf = (votes: VoteCounts) => earned(metric, outcomeChances(votes, size, rule));
    return (100 * sign * (scoreOf(ifRight) - scoreOf(ifWrong))) / (1 - metric.earns.wrong);
  });
}

function meanEarned({ gold, abstained, others }: VoteCounts, metric: Metric): number {
  const wrong = sum(others);
  return earned(metric, { correct: gold, abstained, wrong }) / (gold + abstained + wrong);
}

/** Draws an item's share of right votes towards a half, as two right and two wrong votes would. */
const PRIOR_VOTES = 2;

/** How much skill matters on an item with these other votes: the expected p (1 - p), which is the logistic's slope. */
function slopeAmong(others: VoteCounts): number {
  const votes = totalOf(others) + 2 * PRIOR_VOTES;
  return ((others.gold + PRIOR_VOTES) * (votes - others.gold - PRIOR_VOTES)) / (votes * (votes + 1));
}

interface PlacedItem {
  place: number;
  unit: number;
  weight: number;
}

const MOST_UNSETTLED = 0.05;

/** Whether every item that has votes stopped early, and nearly all of them only once they were settled. */
const ranToTheEnd = oncePer(({ table, panel, rule }: Scoresheet): boolean => {
  if (!table.laterCode) return false;
  const voted = table.items.filter((item) => countVotes(table, item, panel).total > 0);
  return (
    voted.every(({ planned }) => planned) && unsettledItems(table, panel, rule).length <= MOST_UNSETTLED * voted.length
  );
});

/**
 * Raters' leverage on a majority that stopped early. The first votes cannot show it: two of them have just the average
 * person's. But the last of K raters is asked whenever their vote would decide, and anyone is last once in K times.
 */
function lastVotes(
  { table, panel }: Scoresheet,
  items: readonly PlacedItem[],
  panelVotes: readonly PanelVote[],
  metric: Metric,
) {
  return items.flatMap(({ place, weight }) => {
    const item = table.items[place]!;
    const votes = countVotes(table, item, panel);
    if (votes.total < item.planned!) return [];
    const rows = Array.from({ length: item.end - item.start }, (_, offset) => item.start + offset);
    const later = rows.filter((row) => isVote(table, row, panel, table.laterCode![row]));
    // With fewer than three votes an item, all are first ones, and any may be taken for the last.
    const candidates = (later.length > 0 ? later : rows.filter((row) => isVote(table, row, panel))).map((row) => {
      const others = countsLess(votes, item.gold!, voteAt(table, row));
      return {
        rater: table.rater[row]!,
        leverage: leverageAmong(others, panelVotes, metric),
        slope: slopeAmong(others),
      };
    });
    const deciding = later.length > 0 ? candidates.filter(({ leverage }) => leverage !== 0) : candidates;
    return deciding.map((vote) => ({ ...vote, leverage: (weight * votes.total * vote.leverage) / deciding.length }));
  });
}

/** A kind of vote has the same leverage in every part of a breakdown. */
const keptLeverages = keptByInputs<(others: VoteCounts) => number>();

/** Each of the panel's `raters` with their part in a mean over these items, by their id. */
export function tallyPeople(
  sheet: Scoresheet,
  items: readonly PlacedItem[],
  { panelVotes: allVotes, metric, raters }: { panelVotes: readonly PanelVote[]; metric: Metric; raters: number },
): Map<number, PersonTally> {
  const { table } = sheet;
  const ofLastVotes = ranToTheEnd(sheet) ? allVotes.filter(({ size }) => size === Infinity) : [];
  const panelVotes = allVotes.filter((vote) => !ofLastVotes.includes(vote));
  const { kinds, kindOf, onItem } = votesOf(sheet);
  const total = sumOf(items, ({ weight }) => weight);
  let overall: number | undefined;

  function meanOfAll(): number {
    const voted = items.filter(({ place }) => totalOf(onItem[place]!) > 0);
    const earnedInAll = sumOf(voted, ({ place, weight }) => weight * meanEarned(onItem[place]!, metric));
    return earnedInAll / sumOf(voted, ({ weight }) => weight);
  }

  const leverageOf = keptLeverages(kinds, [JSON.stringify(panelVotes), metric], () =>
    oncePer((others: VoteCounts) => leverageAmong(others, panelVotes, metric)),
  );

  function measure({ outcome, others }: VoteKind) {
    const [own, leverage] = [earned(metric, { [outcome]: 1 }), leverageOf(others)];
    if (totalOf(others) > 0) return { leverage, lead: own - meanEarned(others, metric) };
    // Alone on an item, a vote is set against the mean of all votes, of which this rater gave about one in R.
    overall ??= meanOfAll();
    return { leverage, lead: ((own - overall) * raters) / (raters - 1) };
  }

  const weightOfKind = new Float64Array(kinds.length);
  for (const { place, weight } of items) {
    const { start, end } = table.items[place]!;
    for (let answer = start; answer < end; answer++) if (kindOf[answer]! >= 0) weightOfKind[kindOf[answer]!]! += weight;
  }
  const measured = kinds.map((kind, at) =>
    weightOfKind[at]! > 0 ? { ...measure(kind), slope: slopeAmong(kind.others), weight: weightOfKind[at]! } : null,
  );
  // A lead is measured on all items, but a vote decides a majority only on close ones, where skill matters most.
  const present = measured.filter((each) => each !== null);
  const slopeBy = (weightOf: (each: (typeof present)[number]) => number) =>
    sumOf(present, (each) => weightOf(each) * each.slope) / sumOf(present, weightOf);
  const usualSlope = slopeBy(({ weight }) => weight);
  const steepening = slopeBy(({ weight, leverage }) => weight * Math.abs(leverage)) / usualSlope || 1;

  const tallies = Array<PersonTally | undefined>(table.raters.length);
  for (const { place, unit, weight } of items.toSorted((a, b) => a.unit - b.unit)) {
    const { start, end } = table.items[place]!;
    for (let answer = start; answer < end; answer++) {
      const kind = kindOf[answer]!;
      if (kind < 0) continue;
      const { leverage, lead } = measured[kind]!;
      (tallies[table.rater[answer]!] ??= new PersonTally()).add(unit, weight / total, steepening * leverage, lead);
    }
  }
  const known = tallies.filter((tally) => tally !== undefined);
  const knownWeight = sumOf(known, ({ weight }) => weight);
  for (const { rater, leverage, slope } of ofLastVotes.length > 0 ? lastVotes(sheet, items, ofLastVotes, metric) : []) {
    const steepened = (leverage * slope) / usualSlope / total;
    // The skill of someone who gave no first vote is not known, so the others stand for them.
    if (tallies[rater]) tallies[rater].leverage += steepened;
    else for (const tally of known) tally.leverage += (steepened * tally.weight) / knownWeight;
  }
  return new Map(tallies.flatMap((tally, rater) => (tally ? [[table.raters[rater]!.id, tally]] : [])));
}
