import { ABSTAINED, withFirstVotes } from '../analysis/label-table.ts';
import { countVotes, type MajorityRule } from '../analysis/majority.ts';
import { oncePer } from '../once.ts';
import { subsetChances, type VoteCounts } from '../statistics/majority-of-k.ts';
import { PersonTally } from '../statistics/people-variance.ts';
import { sum, sumOf } from '../sums.ts';
import { earned, type Metric, type Outcome } from './metric.ts';
import { outcomeOf, type Scoresheet } from './scoresheet.ts';
import { isVote } from './voters.ts';

/** A vote as it stands among the others on its item. Nothing else about it matters to its leverage. */
interface VoteKind {
  outcome: Outcome;
  others: VoteCounts;
}

const totalOf = ({ gold, abstained, others }: VoteCounts) => gold + abstained + sum(others);

/** The panel's first votes, with each distinct case worked out once: most items were voted on just as some other was. */
export const votesOf = oncePer(({ table, panel }: Scoresheet) => {
  const kinds: VoteKind[] = [];
  const kindOf = new Int32Array(table.code.length).fill(-1);
  const known = new Map<string, { counts: VoteCounts; kindByCode: Map<number, number> }>();
  const firstVotes = withFirstVotes(table);
  const onItem = table.items.map((item) => {
    const { gold, start, end } = item;
    if (gold === null) return null;
    const { options, abstained } = countVotes(firstVotes, item, panel);
    const countsLess = (code: number | null, outcome?: Outcome): VoteCounts => {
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
    };
    const key = `${gold} ${abstained} ${options.join()}`;
    if (!known.has(key)) known.set(key, { counts: countsLess(null), kindByCode: new Map() });
    const { counts, kindByCode } = known.get(key)!;
    for (let answer = start; answer < end; answer++) {
      if (!isVote(table, answer, panel)) continue;
      const code = table.code[answer]!;
      if (!kindByCode.has(code)) {
        const outcome = outcomeOf(code, gold)!;
        kindByCode.set(code, kinds.push({ outcome, others: countsLess(code, outcome) }) - 1);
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

/** Each of the panel's `raters` with their part in a mean over these items, by their id. */
export function tallyPeople(
  sheet: Scoresheet,
  items: readonly PlacedItem[],
  { panelVotes, metric, raters }: { panelVotes: readonly PanelVote[]; metric: Metric; raters: number },
): Map<number, PersonTally> {
  const { table } = sheet;
  const { kinds, kindOf, onItem } = votesOf(sheet);
  const total = sumOf(items, ({ weight }) => weight);
  let overall: number | undefined;

  function meanOfAll(): number {
    const voted = items.filter(({ place }) => totalOf(onItem[place]!) > 0);
    const earnedInAll = sumOf(voted, ({ place, weight }) => weight * meanEarned(onItem[place]!, metric));
    return earnedInAll / sumOf(voted, ({ weight }) => weight);
  }

  function measure({ outcome, others }: VoteKind) {
    const [own, leverage] = [earned(metric, { [outcome]: 1 }), leverageAmong(others, panelVotes, metric)];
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
  const steepening =
    slopeBy(({ weight, leverage }) => weight * Math.abs(leverage)) / slopeBy(({ weight }) => weight) || 1;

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
  return new Map(tallies.flatMap((tally, rater) => (tally ? [[table.raters[rater]!.id, tally]] : [])));
}
