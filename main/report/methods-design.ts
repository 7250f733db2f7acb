import { describeTold } from '../../shared/analysis/baseline-words.ts';
import { describeRule } from '../../shared/analysis/majority.ts';
import type { Run } from '../../shared/models/run.ts';
import { countFacets } from '../../shared/nouns/item.ts';
import { detectableGap } from '../../shared/planning.ts';
import { DEFAULT_REPLICATES } from '../../shared/statistics/bootstrap.ts';
import { formatCount, plural } from '../../shared/text.ts';
import { describeQuestions, loadScope } from '../analysis/scope.ts';
import { measureSpread } from '../planner/spread.ts';
import { GAMES } from '../play/games.ts';
import { listDraws } from '../store/draws.ts';
import { countedEpisodes } from '../store/exclusions.ts';
import { listItemHeads } from '../store/items.ts';
import { listRuns } from '../store/model-runs.ts';
import { countVerdictsByJudge, listContributors, listImportedPlayers } from '../store/provenance.ts';
import { listSets } from '../store/sets.ts';
import type { Study } from '../store/study.ts';
import { countAnswersByKind } from '../store/summaries.ts';
import { gamesWithTasks } from '../store/tasks.ts';
import { toldCredits } from '../store/told-credits.ts';
import { listed, type Topic, when } from './methods-topic.ts';
import type { StudyReportContext } from './request.ts';

const POWER = 0.8;

export function itemsAndSampling({ study }: StudyReportContext): Topic {
  const [sets, draws, answers] = [listSets(study), listDraws(study), countAnswersByKind(study)];
  const nameOf = (setId: number) => sets.find(({ id }) => id === setId)?.name ?? '';
  const ordinary = sets.filter(({ origin }) => origin === null);
  const sizes = ordinary.map(({ id, name }) => {
    const items = listItemHeads(study, id);
    const facets = countFacets(items);
    const [clusters, families] = [facets.get('cluster')?.size, facets.get('family')?.size];
    const groups = [
      ...when(clusters, plural(clusters ?? 0, 'cluster')),
      ...when(families, plural(families ?? 0, 'family', 'families')),
    ];
    return `${name} (${[plural(items.length, 'item'), ...groups].join(', ')})`;
  });
  const ofOrdinary = draws.filter(({ request }) =>
    request.sets.some(({ setId }) => ordinary.some(({ id }) => id === setId)),
  );
  const drawn = ofOrdinary.map(({ request, done, total }) => {
    const taken = listed(
      request.sets.flatMap(({ setId, size }) => when(size, `${formatCount(size)} from ${nameOf(setId)}`)),
    );
    const families = request.relaxFamilies
      ? 'a rater could meet a family more than once'
      : 'no rater met a family twice';
    return (
      `A draw with seed ${request.seed} took ${taken}, balanced by ${listed(['cluster', 'gold label', ...request.balanceBy])}, for ` +
      `${plural(request.answersPerItem, 'answer')} an item; ${families}, and ${formatCount(done)} of ${plural(total, 'assignment')} were done.`
    );
  });
  const games = GAMES.flatMap(({ id, title }) => {
    const episodes = countedEpisodes(study, id).filter(({ status }) => status !== 'open');
    return when(
      episodes.length,
      `${plural(episodes.length, 'episode')} of ${title.toLowerCase()} on ${plural(new Set(episodes.map(({ task }) => task.id)).size, 'task')}`,
    );
  });
  const undrawn = ordinary.filter(
    ({ id }) =>
      answers.some(({ setId, kind }) => setId === id && kind === 'human') &&
      !draws.some(({ request }) => request.sets.some(({ setId, size }) => setId === id && size > 0)),
  );
  return {
    title: 'Items and sampling',
    facts: [
      ...when(sizes.length, `The sets are ${listed(sizes)}.`),
      ...drawn,
      ...when(drawn.length, 'Items, and options that have no order of their own, were shuffled for each rater.'),
      ...when(games.length, `The study holds ${listed(games)}.`),
    ],
    missing: when(undrawn.length, `how the labelled items of ${listed(undrawn.map(({ name }) => name))} were chosen`),
  };
}

export function scoring({ study, rule, credit, seed }: StudyReportContext): Topic[] {
  const told = describeQuestions(study).flatMap(({ panels: [panel], hasGold, ...question }) =>
    panel && hasGold ? toldCredits(study, question, panel) : [],
  );
  const intervals =
    `Intervals are 95% and, unless a section says otherwise, come from ${formatCount(DEFAULT_REPLICATES)} bootstrap resamples of clusters ` +
    '(of families within one cluster, else of items), with percentile limits expanded for small samples (Hesterberg, 2015). For the average ' +
    `person, people are resampled too. Every interval uses seed ${seed}, so the same study gives the same numbers.`;
  return [
    {
      title: 'The majority rule',
      facts: [
        describeRule(rule),
        `An abstention earns d = ${credit}.`,
        ...when(told.length, describeTold([...new Set(told)])),
      ],
    },
    { title: 'Intervals and seeds', facts: [intervals] },
  ];
}

const DOING = {
  answer: 'answering',
  'judge-replies': 'judging replies',
  'judge-episodes': 'judging episodes',
  play: 'playing',
};

function describeRun({ name, server, task, replies, startedAt }: Run): string {
  const settings = [
    `model ${server.model}`,
    server.temperature === null ? 'the server’s own temperature' : `temperature ${server.temperature}`,
    ...when(server.maxTokens, `at most ${server.maxTokens} tokens`),
    ...when(task.kind === 'answer', `${plural(task.kind === 'answer' ? task.samples : 0, 'sample')} an item`),
    ...('seed' in task ? [`seed ${task.seed}`, ...when(task.vote, 'a vote of three shuffles')] : []),
  ];
  return `${name} was run from ${startedAt.slice(0, 10)}, ${DOING[task.kind]} (${settings.join(', ')}; ${plural(replies, 'reply', 'replies')}). Its prompt is stored in the study.`;
}

export function modelsAndJudges({ study }: { study: Study }): Topic {
  const [runs, judges] = [listRuns(study), countVerdictsByJudge(study)];
  const wasNotRun = (name: string) => !runs.some((run) => run.name === name);
  const models = listContributors(study).flatMap(({ kind, name }) => when(kind === 'model', name));
  const [otherModels, otherJudges] = [
    [...new Set([...models, ...listImportedPlayers(study)])].filter(wasNotRun),
    judges.map(({ name }) => name).filter(wasNotRun),
  ];
  return {
    title: 'Models and judges',
    facts: [
      ...runs.map(describeRun),
      ...when(otherModels.length, `The results of ${listed(otherModels)} were not produced by a run in this study.`),
      ...judges.map(
        ({ name, verdicts }) =>
          `The judge ${name} gave ${plural(verdicts, 'verdict')} on free-text replies; a reply with no label of its own is scored by its verdict.`,
      ),
    ],
    missing: [
      ...when(otherModels.length, `the prompts and sampling settings of ${listed(otherModels)}`),
      ...when(otherJudges.length, `the prompt and settings of the judge ${listed(otherJudges)}`),
    ],
  };
}

export function comparability({ study, rule, credit, exposure }: StudyReportContext): Topic[] {
  const runs = listRuns(study);
  const compared = describeQuestions(study).flatMap(({ panels: [panel], hasGold, hasModels, ...question }) => {
    if (!panel || !hasGold || !hasModels) return [];
    const table = loadScope(study, { ...question, panel, exposure, where: [] });
    const ranHere = (name: string) =>
      runs.some((run) => run.name === name && run.task.kind === 'answer' && run.task.setId === question.setId);
    const allRanHere = table.raters.every(({ kind, name }) => kind !== 'model' || ranHere(name));
    return [{ title: question.title, panel, allRanHere, spread: measureSpread(table, panel, rule, credit) }];
  });
  if (compared.length === 0) return [];
  const titles = (ranHere: boolean) => compared.flatMap(({ title, allRanHere }) => when(allRanHere === ranHere, title));
  const gaps = compared.flatMap(({ title, panel, spread }) => {
    if (!spread) return [];
    const gap = detectableGap(spread, spread.items, POWER);
    const basis = `${plural(spread.items, 'item')}${panel === 'simulated' ? ', simulated raters' : ''}`;
    return [`${gap > 100 ? 'no possible size' : `${gap.toFixed(1)} MSR points`} on ${title} (${basis})`];
  });
  return [
    {
      title: 'Same items and conditions',
      facts: [
        'Models are scored on the items that have a majority, and each gap is paired on the items scored for both.',
        ...when(
          titles(true).length,
          `On ${listed(titles(true))}, every model was run on the text, question and options that raters are shown.`,
        ),
        ...when(
          gamesWithTasks(study).length,
          'In games, a gap is given only between players who had the same tasks and conditions.',
        ),
      ],
      missing: when(
        titles(false).length,
        `whether the models were shown the same text, question and options as raters, on ${listed(titles(false))}`,
      ),
    },
    {
      title: 'The smallest detectable gap',
      facts: when(
        gaps.length,
        `For the model whose gap is least certain, a paired two-sided test at 5% has ${100 * POWER}% power for a gap to the majority of ${listed(gaps)}.`,
      ),
      missing: when(
        gaps.length < compared.length,
        'the smallest detectable gap, where under ten items are shared or the gap does not vary',
      ),
    },
  ];
}
