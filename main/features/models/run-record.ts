import { isShuffled, type Run } from '../../../shared/models/run.ts';
import { describeSampling } from '../../../shared/models/server.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import { formatCountRange, plural } from '../../../shared/text.ts';
import { countSamples } from '../../store/model-answers.ts';
import { gamesOfModel } from '../../store/model-episodes.ts';
import { findRaterNamed } from '../../store/raters.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';

/** Counted from the results. Each resume may ask for other items, tasks or samples, and only the last request is stored. */
function describeExtent(study: Study, { name, task }: Run): string[] {
  if (task.kind === 'answer') {
    const { items, ...samples } = countSamples(study, task.setId, findRaterNamed(study, name)?.id ?? 0);
    const each = `${formatCountRange(samples)} ${samples.most === 1 ? 'sample' : 'samples'} an item`;
    return items === 0 ? [] : [`${each} on ${plural(items, 'item')}`];
  }
  if (task.kind !== 'play') return [];
  const games = gamesOfModel(study, task.game, name).filter(({ status }) => status !== 'open');
  const tasks = new Set(games.map(({ taskId }) => taskId)).size;
  return games.length === 0 ? [] : [`${plural(games.length, 'game')} on ${plural(tasks, 'task')}`];
}

/** How a run was made, in a phrase for each setting. The methods and the run's own dialog both give it. */
export function describeSettings(study: Study, run: Run): string[] {
  const { server, structured, task } = run;
  const questions = task.kind === 'answer' ? getSet(study, task.setId).questions : null;
  return [
    ...describeSampling(server),
    ...(structured ? ['structured output'] : []),
    ...describeExtent(study, run),
    ...(task.kind === 'play' && task.prompting ? [`${task.prompting} prompting`] : []),
    ...('seed' in task ? [`seed ${task.seed}`] : []),
    ...(questions?.some(asksPair) ? ['each pair in both orders, as two samples'] : []),
    ...('vote' in task && task.vote && (questions?.some(isShuffled) ?? true) ? ['a vote of three shuffles'] : []),
  ];
}
