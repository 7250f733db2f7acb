import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../shared/errors.ts';
import { defaultName, fixedSettings, type Run, type RunRequest, subjectOf } from '../../../shared/models/run.ts';
import type { Progress } from '../../../shared/progress.ts';
import { formatCount, formatDuration, plural, quoted } from '../../../shared/text.ts';
import { deleteEpisodes } from '../../store/episodes.ts';
import { deleteRunEpisodes, gamesOfModel } from '../../store/model-episodes.ts';
import { deleteRun, findRun, getRun, resetRun, saveRun } from '../../store/model-runs.ts';
import { logChange } from '../../store/owner-log.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { gameNamed } from '../games.ts';
import { answerSet, checkAnswerRun, planAnswers } from './answer-set.ts';
import type { JobContext } from './background.ts';
import { connectModel, waitOut } from './chat.ts';
import { judgingNamed } from './contributions.ts';
import { checkReplyJudge, judgeEpisodes, judgeReplies, planEpisodeVerdicts, planReplies } from './judge.ts';
import { countGames, madeNoLegalMove, playGames } from './play.ts';
import { scheduleGames } from './schedule.ts';
import { checkModelName, type RunProgress, type Work } from './work.ts';

interface Kind {
  /** What it does, and to what. */
  about: string;
  unit: string;
  /** Refuses a run that cannot be made, and sets up one that can. */
  prepare?(): void;
  counts(): RunProgress;
  perform(work: Omit<Work, 'run'>): Promise<string[]>;
}

const NOTHING: RunProgress = { done: 0, total: 0, unparsed: 0 };

function kindOf(study: Study, { task, ...head }: Run): Kind {
  if (task.kind === 'play') {
    const run = { ...head, task };
    return {
      about: `Plays ${gameNamed(task.game).title.toLowerCase()}`,
      unit: 'game',
      prepare: () => scheduleGames(study, run),
      counts: () => countGames(gamesOfModel(study, task.game, run.name)),
      perform: (work) => playGames({ ...work, run }),
    };
  }
  if (task.kind === 'judge-episodes') {
    const run = { ...head, task };
    return {
      about: `Judges ${judgingNamed(task.judging).title.toLowerCase()}`,
      unit: 'verdict',
      counts: () => planEpisodeVerdicts(study, run).counts,
      perform: (work) => judgeEpisodes({ ...work, run }),
    };
  }
  // A set goes when its import is undone.
  const set = listSets(study).find(({ id }) => id === task.setId);
  const setName = set ? quoted(set.name) : 'a set that is gone or retired';
  if (task.kind === 'judge-replies') {
    const run = { ...head, task };
    return {
      about: `Judges replies in ${setName}`,
      unit: 'verdict',
      prepare: () => checkReplyJudge(study, run),
      counts: () => (set ? planReplies(study, run).counts : NOTHING),
      perform: (work) => judgeReplies({ ...work, run }),
    };
  }
  const run = { ...head, task };
  return {
    about: `Answers ${setName}`,
    unit: 'answer',
    prepare: () => checkAnswerRun(study, run),
    counts: () => (set ? planAnswers(study, run).counts : NOTHING),
    perform: (work) => answerSet({ ...work, run }),
  };
}

export const titleOf = (study: Study, run: Run): string => {
  const { about } = kindOf(study, run);
  return `${run.name} ${about.charAt(0).toLowerCase()}${about.slice(1)}`;
};

/** Whether a run has nothing that must stay on the record: it never had a reply, or never made a legal move. */
export const isDiscardable = (study: Study, { task, ...head }: Run): boolean =>
  head.replies === 0 || (task.kind === 'play' && madeNoLegalMove(study, { ...head, task }));

export function describeRun(study: Study, id: number) {
  const run = getRun(study, id);
  const { about, unit, counts } = kindOf(study, run);
  return { ...run, about, unit, ...counts(), isDiscardable: isDiscardable(study, run) };
}
export type DescribedRun = ReturnType<typeof describeRun>;

export const nameOf = ({ name, server, task }: RunRequest): string => name || defaultName(server.model, task);

/** Removes the games of a discardable run. Those with a person in them stay. */
function clearRun(study: Study, { id, name, task, replies }: Run): void {
  deleteRunEpisodes(study, id);
  if (replies === 0 || task.kind !== 'play') return;
  const asOpponent = gamesOfModel(study, task.game, name).filter(({ people }) => people === 0);
  deleteEpisodes(
    study,
    asOpponent.map((game) => game.id),
  );
  resetRun(study, id);
  logChange(study, `Discarded the games of ${quoted(name)}, which had made no legal move.`);
}

function changedSettings(stored: Run, asked: RunRequest): string[] {
  const [before, now] = [fixedSettings(stored), fixedSettings(asked)];
  return Object.keys(before).filter((name) => !isDeepStrictEqual(before[name], now[name]));
}

/** Stores a new run, or finds the one that this request resumes. All or nothing. */
export function openRun(study: Study, request: RunRequest): Run {
  const name = nameOf(request);
  return study.write(() => {
    checkModelName(study, name);
    const stored = findRun(study, name, subjectOf(request.task));
    const changed = stored ? changedSettings(stored, request) : [];
    if (stored && isDiscardable(study, stored)) {
      if (changed.length > 0 || stored.replies > 0) clearRun(study, stored);
    } else if (changed.length > 0) {
      throw new UserError(
        'conflict',
        `${quoted(name)} was run here with a different ${changed.join(' and ')}. ` +
          'Use the same settings to resume it, or give this run another name.',
      );
    }
    const run = saveRun(study, name, request);
    kindOf(study, run).prepare?.();
    return run;
  });
}

/** Forgets a run with no results, such as one with a mistyped model, and the games that it was given. */
export function discardRun(study: Study, id: number): void {
  study.write(() => {
    const run = getRun(study, id);
    const { name, task } = run;
    if (!isDiscardable(study, run)) throw new UserError('conflict', 'This run has results, so it stays on the record.');
    clearRun(study, run);
    if (task.kind === 'play' && gamesOfModel(study, task.game, name).length > 0) {
      throw new UserError('conflict', `${quoted(name)} is the opponent in games that have been assigned.`);
    }
    deleteRun(study, id);
  });
}

/** Does whatever is left of a run. The key is used and forgotten. Returns the messages of the requests that failed. */
export async function performRun(
  study: Study,
  run: Run,
  key: string,
  job: JobContext,
  inApp = false,
): Promise<string[]> {
  let reached: Progress = { step: '', done: 0, total: 0 };
  const progress = (now: Progress) => job.progress((reached = now));
  const chat = await connectModel({ ...run.server, key }, (ms, signal, cause) => {
    job.progress({ ...reached, step: `Trying again in ${formatDuration(ms / 1000)} (${cause}).` });
    return waitOut(ms, signal, cause);
  });
  return kindOf(study, run).perform({ ...job, progress, study, chat, inApp });
}

export function summaryOf({ done, total, unit, unparsed, promptTokens, completionTokens }: DescribedRun): string {
  if (total === 0) return unit === 'verdict' ? 'There is nothing to judge.' : `There are no ${unit}s.`;
  const unread = unparsed > 0 ? `, ${formatCount(unparsed)} ${unit === 'game' ? 'abandoned' : 'unparsed'}` : '';
  const tokens = `${formatCount(promptTokens)} tokens in, ${formatCount(completionTokens)} out`;
  return `${formatCount(done)} of ${plural(total, unit)}${unread}; ${tokens}.`;
}

export const failureOf = (failures: readonly string[]): UserError =>
  new UserError(
    'unreachable',
    `${plural(failures.length, 'request')} failed, and the rest is saved. Resume the run to ask again. ${failures[0]}`,
  );
