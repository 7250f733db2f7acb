import { countFacets } from '../../../../shared/nouns/item.ts';
import { asksPair } from '../../../../shared/nouns/pair.ts';
import { sentences } from '../../../../shared/report.ts';
import { drawsFrom } from '../../../../shared/rounds/request.ts';
import { describeDesign, describeSaving, describeStopping } from '../../../../shared/rounds/words.ts';
import { andList, formatCount, plural } from '../../../../shared/text.ts';
import { listRounds, type Round } from '../../../store/rounds.ts';
import { listItemHeads } from '../../../store/items.ts';
import { peoplesAnswers } from '../../../store/provenance.ts';
import { getSet, listSets } from '../../../store/sets.ts';
import { listSavings } from '../../../store/turns.ts';
import { GAMES } from '../../games.ts';
import { countedEpisodes } from '../../results/counting.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { type Topic, when } from './methods-topic.ts';

interface SetContents {
  id: number;
  name: string;
  items: readonly unknown[];
  facets: ReturnType<typeof countFacets>;
}

function describeUse({ kind, request }: Round, withPilot: boolean): string | false {
  if (kind === 'withdrawn') return 'It was withdrawn, and its answers enter no figure but its own agreement.';
  return (
    Boolean(request.pilot) &&
    `It was a pilot, and its answers are ${withPilot ? 'counted with the others' : 'left out of the results'}.`
  );
}

function describeRound({ study, withPilot }: ReportContext, round: Round, contents: readonly SetContents[]): string {
  const { id, request, balancedBy, done, total, state, steps } = round;
  const saving = listSavings(study).find(({ roundId }) => roundId === id);
  const sets = request.sets.flatMap(({ setId, size }) =>
    contents.filter((set) => set.id === setId && size > 0).map((set) => ({ ...set, size })),
  );
  const isWhole = ({ size, items }: (typeof sets)[number]) => size >= items.length;
  const taken = sets.map((set) => `${isWhole(set) ? 'all' : formatCount(set.size)} of ${set.name}`);
  const have = (facet: string) => sets.some(({ facets }) => facets.has(facet));
  const spread = balancedBy === null && have('cluster') ? ', spread over clusters' : '';
  const how = sets.every(isWhole) ? '' : ` ${describeDesign(balancedBy)}${spread}`;
  return sentences(
    `Round ${id} (seed ${request.seed}) took ${andList(taken)}${how}, for ${request.stopEarly ? 'up to ' : ''}${plural(request.answersPerItem, 'answer')} an item.`,
    steps.length > 1 && 'Items were added to it after it began.',
    describeUse(round, withPilot),
    request.stopEarly && describeStopping(request.answersPerItem),
    saving && describeSaving({ ...saving, planned: saving.settled * request.answersPerItem }),
    state === 'closed' && 'It was closed, and any work that was unfinished was taken back.',
    `Of its ${plural(total, 'assignment')}, ${formatCount(done)} ${done === 1 ? 'is' : 'are'} done.`,
    have('family') &&
      (request.relaxFamilies ? 'It could give a rater a family more than once.' : 'It gave no rater a family twice.'),
  );
}

const isOwnPage = (source: string) => ['desk', 'room', 'packet'].includes(source);

export function itemsAndSampling(context: ReportContext): Topic {
  const { study, withExcluded } = context;
  const [sets, rounds, answers] = [listSets(study), listRounds(study), peoplesAnswers(study)];
  const ordinary = sets.filter(({ origin }) => origin === null);
  const contents = ordinary.map(({ id, name }) => {
    const items = listItemHeads(study, id, { withRetired: true });
    return { id, name, items, facets: countFacets(items) };
  });
  const modelWritten = contents.flatMap(({ name, facets }) => {
    const count = facets.get('provenance')?.get('model-written') ?? 0;
    const writers = [...(facets.get('simulator')?.keys() ?? [])];
    return when(count, `${plural(count, 'item')} of ${name}${writers.length > 0 ? ` (by ${andList(writers)})` : ''}`);
  });
  const sizes = contents.map(({ name, items, facets }) => {
    const [clusters, families] = [facets.get('cluster')?.size, facets.get('family')?.size];
    const groups = [
      ...when(clusters, plural(clusters ?? 0, 'cluster')),
      ...when(families, plural(families ?? 0, 'family', 'families')),
    ];
    return `${name} (${[plural(items.length, 'item'), ...groups].join(', ')})`;
  });
  const ofOrdinary = rounds.filter(({ request }) =>
    request.sets.some(({ setId }) => ordinary.some(({ id }) => id === setId)),
  );
  const drawn = ofOrdinary.map((round) => describeRound(context, round, contents));
  const wereShownHere = answers.some(({ source }) => isOwnPage(source));
  const werePairsShownHere = answers.some(
    ({ source, setId, question }) =>
      isOwnPage(source) && getSet(study, setId).questions.some((each) => each.id === question && asksPair(each)),
  );
  const games = GAMES.flatMap(({ id, title }) => {
    const episodes = countedEpisodes(study, id, { withExcluded }).filter(({ status }) => status !== 'open');
    return when(
      episodes.length,
      `${plural(episodes.length, 'episode')} of ${title.toLowerCase()} on ${plural(new Set(episodes.map(({ task }) => task.originalId ?? task.id)).size, 'task')}`,
    );
  });
  const undrawn = ordinary.filter(
    ({ id }) => answers.some(({ setId }) => setId === id) && !rounds.some(({ request }) => drawsFrom(request, id)),
  );
  return {
    title: 'Items and sampling',
    facts: [
      ...when(sizes.length, `The ${sizes.length > 1 ? 'sets are' : 'set is'} ${andList(sizes)}.`),
      ...when(modelWritten.length, `Model-written: ${andList(modelWritten)}.`),
      ...drawn,
      ...when(
        drawn.length > 0 && wereShownHere,
        'On Juryroom’s own pages, items, and options that have no order of their own, were shuffled for each rater.',
      ),
      ...when(
        werePairsShownHere,
        'On Juryroom’s own pages, each rater got a pair’s two texts in a random order, with no writer named.',
      ),
      ...when(games.length, `The study holds ${andList(games)}.`),
    ],
    missing: when(undrawn.length, `how the labelled items of ${andList(undrawn.map(({ name }) => name))} were chosen`),
  };
}
