import { membersOf } from '../../analysis/panel-names.ts';
import { gapInWords, inWords } from '../../finding.ts';
import type { Panel } from '../../nouns/rater.ts';
import { cautions, findings, fold, paragraphs, type ReportBlock, sentences } from '../../report.ts';
import { type Figure, formatNumber, inPoints } from '../../statistics/estimate.ts';
import { figureCell, type ResultColumn, resultTable } from '../../tables/result-table.ts';
import { andList, capitalised, plural } from '../../text.ts';
import { PERCENT } from '../words.ts';
import type { Preference } from './biases.ts';
import type { JudgeBiases, PairReading } from './reading.ts';

function leaning(share: Figure): string {
  if (share.value === null || share.low === null || share.high === null) return '';
  if (share.low > 0.5) return ', so it favours the first place';
  return share.high < 0.5 ? ', so it favours the second place' : ', which does not show a bias';
}

export function swapSentence({ name, swap }: Pick<JudgeBiases, 'name' | 'swap'>): string {
  if (!swap) return '';
  const { consistent, prefersFirst } = swap;
  return sentences(
    `With the texts swapped, ${name} gives the same verdict on ${inWords(consistent, PERCENT, ` of ${plural(consistent.n, 'pair')}`)}.`,
    prefersFirst.value !== null &&
      `It chooses the text shown first in ${inWords(prefersFirst, PERCENT, ' of its verdicts for one side')}${leaning(prefersFirst)}.`,
  );
}

function preferenceSentence(judge: string, what: string, preference: Preference | null, panel: Panel): string {
  if (!preference || preference.difference.value === null) return '';
  const [byJudge, byPeople] = [preference.judge, preference.people].map(({ value }) => formatNumber(value!, PERCENT));
  return `${judge} chooses ${what} ${byJudge} of the time, and ${membersOf(panel)} ${byPeople}. The judge’s share is ${gapInWords(inPoints(preference.difference), { digits: 1 }, ' points')}.`;
}

function swapTable(judges: readonly JudgeBiases[]) {
  const rows = judges.flatMap(({ name, swap }) => (swap ? [{ name, ...swap }] : []));
  type Swap = (typeof rows)[number];
  const share = (title: string, pick: (row: Swap) => Figure): ResultColumn<Swap> => [
    title,
    (row) => figureCell(pick(row), PERCENT),
  ];
  const note =
    'The first three shares are of the pairs that raters resolved. The last two need no raters, and are of every pair judged in both orders. A judge with no position bias chooses the text shown first half of the time.';
  return resultTable({ title: 'Both orders', note }, rows, [
    ['Judge', ({ name }) => name],
    share('Right as given', ({ asGiven }) => asGiven),
    share('Right swapped', ({ swapped }) => swapped),
    share('Right in both', ({ bothRight }) => bothRight),
    share('Same verdict', ({ consistent }) => consistent),
    share('Chooses the first', ({ prefersFirst }) => prefersFirst),
  ]);
}

function preferenceTable({ judges, panel }: PairReading) {
  const rows = judges.flatMap(({ name, prefersLonger, prefersOwnFamily }) => [
    ...(prefersLonger ? [{ name, text: 'The longer', ...prefersLonger }] : []),
    ...(prefersOwnFamily ? [{ name, text: 'Its own family’s', ...prefersOwnFamily }] : []),
  ]);
  const note =
    'A share is of the choices for one side, on the labelled pairs that have such a text. That text may be the better one, so the bias is the difference.';
  return resultTable({ title: 'Length and own family', note, textColumns: 2 }, rows, [
    ['Judge', ({ name }) => name],
    ['Text', ({ text }) => text],
    ['Pairs', ({ pairs }) => pairs],
    ['Chosen by the judge', ({ judge }) => figureCell(judge, PERCENT)],
    [capitalised(`by ${membersOf(panel)}`), ({ people }) => figureCell(people, PERCENT)],
    ['Difference', ({ difference }) => figureCell(difference, { ...PERCENT, signed: true })],
  ]);
}

function familySentence({ name, ownFamily }: JudgeBiases): string {
  if (!ownFamily) return '';
  const writers = andList(ownFamily.writers) || 'none of the writers';
  return `For ${name}, its own family is ${writers}, ${ownFamily.isGuessed ? 'as guessed from the names' : 'as stated by the owner'}.`;
}

export const SHARE_INTERVALS =
  'intervals are Wilson’s on the effective number of pairs, allowing for ties, weights and clusters, and hold the raters fixed';

export function biasMethod({ judges }: Pick<PairReading, 'judges'>): string {
  const hasSwap = judges.some(({ swap }) => swap);
  const hasPreference = judges.some(({ prefersLonger, prefersOwnFamily }) => prefersLonger ?? prefersOwnFamily);
  return sentences(
    hasSwap &&
      'Position bias is measured on pairs that were judged in both orders. A missing verdict is not right, and two missing verdicts are not the same. Accuracy and kappa take the order as given.',
    judges.some(({ prefersLonger }) => prefersLonger) && 'A text’s length is counted in characters.',
    ...judges.map(familySentence),
    (hasSwap || hasPreference) && `The biases’ 95% ${SHARE_INTERVALS}.`,
  );
}

/** Verdicts that name the place where a text was shown make a good judge look as if it were wrong whenever swapped. */
function looksReversed({ swap }: JudgeBiases): boolean {
  if (!swap || swap.asGiven.value === null || swap.swapped.value === null) return false;
  return (swap.asGiven.low ?? 0) > 0.5 && (swap.swapped.high ?? 1) < 0.5;
}

/** Does the judge favour a place, the longer text or its own family? */
export function biasBlocks(reading: PairReading): ReportBlock<never>[] {
  const { judges, panel } = reading;
  const findingsOn = (judge: JudgeBiases) => [
    swapSentence(judge),
    preferenceSentence(judge.name, 'the longer text', judge.prefersLonger, panel),
    preferenceSentence(
      judge.name,
      `its own family’s text (${andList(judge.ownFamily?.writers ?? [])})`,
      judge.prefersOwnFamily,
      panel,
    ),
  ];
  const once = judges.filter(({ swap }) => !swap).map(({ name }) => name);
  return [
    ...findings(...judges.flatMap(findingsOn)),
    ...cautions(
      once.length > 0 &&
        `The position bias of ${andList(once)} is not known: that takes verdicts with the texts in both orders.`,
      ...judges
        .filter(looksReversed)
        .map(
          ({ name }) =>
            `${name} is mostly right as given and mostly wrong when swapped. If its swapped verdicts came from a file, check that they name the winner by its original place, and not by where it was shown.`,
        ),
      ...judges.map(
        ({ name, swap }) =>
          swap &&
          swap.missing > 0 &&
          `${name} lacks ${plural(swap.missing, 'readable verdict')} over the two orders, which counts against it under “Both orders”.`,
      ),
    ),
    swapTable(judges),
    preferenceTable(reading),
    fold('How biases are measured', paragraphs(biasMethod(reading))),
  ];
}
