// Seeded audits of a judge that errs, labelled by raters who err too.
import { correctEach } from '../../shared/audit/correction.ts';
import { correctedWinRates } from '../../shared/audit/pairs/corrected-wins.ts';
import { entrantKey } from '../../shared/audit/pairs/pairings.ts';
import { drawSample } from '../../shared/audit/sample.ts';
import { seededRandom } from '../../shared/random.ts';
import { caseOf, MSR, sheetOf, VERDICTS } from './audit.ts';

const REPLICATES = 400;
const sum = (values) => values.reduce((total, each) => total + each, 0);

function pick(chances, random) {
  let left = random();
  const place = chances.findIndex((chance) => (left -= chance) < 0);
  return place < 0 ? chances.length - 1 : place;
}

/** A rater's chance of each label: the true one or, with the chance `error`, any other. */
const raterChances = (truth, count, error) =>
  Array.from({ length: count }, (_, label) => (label === truth ? 1 - error : error / (count - 1)));

/** One label, or two and a third where they differ. */
function labelsOn(truth, labels, { peopleError = 0.1, oneLabel = false }, random) {
  const ask = () => labels[pick(raterChances(truth, labels.length, peopleError), random)];
  const votes = oneLabel ? [ask()] : [ask(), ask()];
  return votes.length === 2 && votes[0] !== votes[1] ? [...votes, ask()] : votes;
}

/** What such raters' label earns on average, by listing every way that three can vote. Three that differ earn the mean. */
function earnedFromRaters(truth, earnings, { peopleError = 0.1, oneLabel = false }) {
  const chances = raterChances(truth, earnings.length, peopleError);
  const over = (term) => sum(chances.map((chance, label) => chance * term(label)));
  if (oneLabel) return over((label) => earnings[label]);
  const earned = (a, b, c) => (a === b || a === c ? earnings[a] : b === c ? earnings[b] : sum(earnings) / 3);
  return over((a) => over((b) => over((c) => earned(a, b, c))));
}

/** The two things that an interval might hold: the true score, and the one that such raters would give. */
const targetsOf = (shares, earnings, design) => ({
  truth: sum(shares.map((share, truth) => share * earnings[truth])),
  raters: sum(shares.map((share, truth) => share * earnedFromRaters(truth, earnings, design))),
});

function labelledSheet(cases, labels, design, random) {
  const strata = Map.groupBy(cases, ({ verdicts }) => (design.stratified ? verdicts[0].label : 'all'));
  const drawn = drawSample(
    Array.from(strata, ([name, members]) => ({ name, members })),
    design.labels,
    random,
  );
  const sample = drawn.map(({ member, probability }) => [
    member,
    labelsOn(member.truth, labels, design, random),
    1 / probability,
  ]);
  return sheetOf(cases, sample, { labels, values: null });
}

/** The percentage of intervals that hold each target, with their mean width and the estimate's mean error. */
function summarise(results) {
  const given = results.filter(({ corrected }) => corrected.value !== null);
  const mean = (term) => sum(given.map(term)) / given.length;
  const holds = ({ low, high }, target) => 100 * Number(low <= target && target <= high);
  return {
    given: given.length / results.length,
    raters: mean(({ corrected, raters }) => holds(corrected, raters)),
    truth: mean(({ corrected, truth }) => holds(corrected, truth)),
    judged: mean(({ judged, truth }) => (judged ? holds(judged, truth) : NaN)),
    width: mean(({ corrected }) => corrected.high - corrected.low),
    bias: mean(({ corrected, raters }) => corrected.value - raters),
  };
}

/**
 * Audits the MSR of new replies in each run. The judge errs on the share `error` of them, by calling a wrong reply
 * correct. With `clusters`, all its errors fall in half of them.
 */
export function simulateScores(design, runs) {
  const { error, shares = [0.7, 0.25, 0.05], replies = 600, clusters = 0, stratified = false } = design;
  const targets = targetsOf(shares, VERDICTS.map(MSR.earns), design);
  const random = seededRandom('scores', JSON.stringify(design));
  const results = Array.from({ length: runs }, (_, seed) => {
    const proneness = Array.from({ length: clusters }, () => (random() < 0.5 ? 2 : 0));
    const cases = Array.from({ length: replies }, (_, at) => {
      const truth = pick(shares, random);
      const errs = truth === 1 && random() < ((proneness[at % clusters] ?? 1) * error) / shares[1];
      const cluster = clusters > 0 ? String(at % clusters) : null;
      return caseOf(String(1e6 + at), VERDICTS[errs ? 0 : truth], { truth, cluster });
    });
    const sheet = labelledSheet(cases, VERDICTS, design, random);
    const options = { seed, replicates: REPLICATES, byVerdict: stratified };
    const [{ judged, corrected }] = correctEach(sheet, 'judge', MSR, options).scores.models;
    return { judged: judged.estimate, corrected: corrected.estimate, ...targets };
  });
  return summarise(results);
}

const STRENGTHS = { a: 0.8, b: 0, c: -0.4 };
const PAIRINGS = ['ab', 'ac', 'bc'];

/**
 * Audits the win rates of three writers, each and in each pairing. On the share `error` of pairs the judge ignores the
 * texts: it chooses the weakest writer's, or else the first.
 */
export function simulateWinRates(design, runs) {
  const { error, ties = 0.1, pairs = 450, stratified = false } = design;
  const labels = ties > 0 ? ['first', 'second', 'tie'] : ['first', 'second'];
  const earnings = [1, 0, 0.5].slice(0, labels.length);
  const pair = { labels: new Map([['d', { first: 'first', second: 'second', ties: labels.slice(2) }]]), lengths: null };
  const sharesOf = (one, other) => {
    const wins = 1 / (1 + Math.exp(STRENGTHS[other] - STRENGTHS[one]));
    return [(1 - ties) * wins, (1 - ties) * (1 - wins), ties].slice(0, labels.length);
  };
  const against = (writer, opponents) => {
    const each = opponents.map((opponent) => targetsOf(sharesOf(writer, opponent), earnings, design));
    const mean = (target) => sum(each.map((targets) => targets[target])) / each.length;
    return { truth: mean('truth'), raters: mean('raters') };
  };
  const writers = Object.keys(STRENGTHS);
  const entrants = [
    ...PAIRINGS.map(([writer, opponent]) => ({ writer, opponent, ...against(writer, [opponent]) })),
    ...writers.map((writer, at) => ({ writer, opponent: null, ...against(writer, writers.toSpliced(at, 1)) })),
  ];
  const random = seededRandom('win rates', JSON.stringify(design));
  const results = Array.from({ length: runs }, (_, seed) => {
    const cases = Array.from({ length: pairs }, (_, at) => {
      const [first, second] = random() < 0.5 ? PAIRINGS[at % 3] : [...PAIRINGS[at % 3]].reverse();
      const truth = pick(sharesOf(first, second), random);
      const verdict = random() >= error ? truth : Number(second === 'c');
      const facets = { 'first-by': first, 'second-by': second };
      return caseOf(String(1e6 + at), labels[verdict], { truth, facets, pair });
    });
    const options = { seed, replicates: REPLICATES, byVerdict: stratified };
    const rates = correctedWinRates(labelledSheet(cases, labels, design, random), 'judge', options);
    return entrants.map((entrant) => ({
      ...entrant,
      corrected: rates.get(entrantKey(entrant))?.estimate ?? { value: null },
    }));
  });
  return summarise(results.flat());
}
