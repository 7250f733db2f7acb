import { z } from 'zod';
import type { RecordedEpisode } from '../../../shared/benchmarks/sotopia/files/episodes.ts';
import { recordedMove, rolePlay, SEAT_IDS } from '../../../shared/benchmarks/sotopia/game.ts';
import { textFor } from '../../../shared/benchmarks/sotopia/markup.ts';
import { ratingBlocks, ratingItem } from '../../../shared/benchmarks/sotopia/rating-set.ts';
import { familyOfScenario } from '../../../shared/benchmarks/sotopia/task.ts';
import type { ItemContent } from '../../../shared/nouns/item.ts';
import { oncePer } from '../../../shared/once.ts';
import type { Episode, Player } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { UNWRITTEN } from '../../features/importing/draft-rows.ts';
import type { StudyDraft } from '../../features/importing/draft.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { sha256 } from '../../store/digest.ts';
import { findEpisodeId, getEpisode, insertEpisode } from '../../store/episodes.ts';
import { insertTask } from '../../store/tasks.ts';

/** Before an episode's own id, to keep it apart from other games' episodes. */
export const KEY_PREFIX = 'role-play ';

/** What a recorded episode's file said besides its moves. */
export const EpisodeNotes = z.object({ id: z.string(), judge: z.string(), endedBy: z.array(z.string()) });

const UNNAMED_JUDGE = 'Unnamed judge';
const PEOPLE = ['human', 'redis'];

export interface DraftEpisode {
  id: number;
  judge: string;
  /** How it is shown to raters. Its key is the episode's own id. */
  item: ItemContent;
}

const draftedIn = oncePer((_: StudyDraft) => new Map<string, DraftEpisode | null>());

function fromStudy(episode: Episode): DraftEpisode {
  const { id, judge } = EpisodeNotes.parse(episode.notes);
  const { task, turns } = stateOf(rolePlay, episode);
  return { id: episode.id, judge, item: ratingItem(id, episode, ratingBlocks(task, turns)) };
}

/** The episode with this id, in the study or earlier in this import. */
export function findEpisode(plan: FilePlan, id: string): DraftEpisode | null {
  const episodes = draftedIn(plan.draft);
  if (!episodes.has(id)) {
    const storedId = findEpisodeId(plan.draft.study, KEY_PREFIX + id);
    episodes.set(id, storedId === undefined ? null : fromStudy(getEpisode(plan.draft.study, storedId)));
  }
  return episodes.get(id) ?? null;
}

const digestOf = (value: unknown) => sha256(JSON.stringify(value)).slice(0, 16);

/**
 * An episode that has been read, and the step that queues it. Its task is not offered for play, since a recorded
 * briefing no longer says which parts of the scenario were kept from the players.
 */
export function draftEpisode(plan: FilePlan, read: RecordedEpisode): { episode: DraftEpisode; queue(): void } {
  const { task: content, turns, endedBy } = read;
  const id = read.id || digestOf([content, turns, read.run, read.seatModels]);
  const key = KEY_PREFIX + id;
  const run = read.run || plan.name;
  const players = read.seatModels.map((model, seat): Player => {
    const kind = PEOPLE.includes(model) ? 'human' : 'model';
    return { seat: SEAT_IDS[seat]!, kind, name: model || 'Unnamed model', raterId: null };
  });
  const cast = content.roles.map(({ name }) => name).join(' and ');
  const task = {
    game: rolePlay.id,
    key: `episode ${id}`,
    name: read.codename ? `${read.codename}: ${cast}` : cast,
    family: familyOfScenario(read.scenarioId || digestOf(textFor('rater', content.scenario))),
    facets: {},
    content,
  };
  const judge = read.judgeModel || UNNAMED_JUDGE;
  const episode = { id: UNWRITTEN, judge, item: ratingItem(id, { run, task, players }, ratingBlocks(content, turns)) };
  const recorded = { key, moves: turns.map(recordedMove), ruling: null, notes: { id, judge, endedBy } };
  const setup = {
    run,
    players,
    recorded,
    conditions: { recorded: true },
    seed: 0,
    practice: false,
    sharedScreen: false,
  };
  const queue = () => {
    draftedIn(plan.draft).set(id, episode);
    plan.queue('episodes', (study, fileId) => {
      episode.id = insertEpisode(study, { ...setup, taskId: insertTask(study, task, fileId) }, fileId);
    });
  };
  return { episode, queue };
}
