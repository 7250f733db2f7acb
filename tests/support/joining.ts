import { onTestFinished, vi } from 'vitest';
import { roomApp } from '../../main/app/server/room.ts';
import { drawRound } from '../../main/features/rounds/draw-round.ts';
import { joinLinkOf } from '../../main/store/participants.ts';
import { choosing, ownerOf, submissionOf } from './panel.ts';
import { addSet, newStudy } from './study.ts';

const PUBLIC_URL = 'https://study.example.org';

export const passMinutes = (minutes) => vi.advanceTimersByTime(minutes * 60_000);

export const textOf = (card) => card.blocks[0].text;

/** A round that names nobody, behind the room's own handlers, on a clock that the test moves. */
export function roundByLink({ items = 4, item = () => ({}), terms = {}, ...request } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const study = newStudy();
  study.sql('PRAGMA synchronous = OFF').run();
  onTestFinished(() => (study.close(), vi.useRealTimers()));
  const owner = ownerOf(study);
  const { setId, itemIds } = addSet(
    study,
    'stories',
    Array.from({ length: items }, (_, at) => item(at)),
  );
  const app = roomApp(() => study, PUBLIC_URL);

  async function post(scope, key, name, input = {}, headers = {}) {
    const response = await app.request(`/api/${scope}/${name}`, {
      method: 'POST',
      headers: { host: 'study.example.org', origin: PUBLIC_URL, authorization: `Bearer ${key}`, ...headers },
      body: JSON.stringify(input),
    });
    const { result, error } = await response.json();
    if (error) throw Object.assign(new Error(error.message), { status: response.status });
    return result;
  }

  function draw({ terms: own = {}, ...asked } = {}) {
    const usual = { answersPerItem: 1, share: 2, raterIds: [], balanceBy: [], seed: 1, relaxFamilies: false };
    const roundId = drawRound(study, { ...usual, sets: [{ setId, size: items }], ...asked });
    const setTerms = (changed) =>
      owner('setJoinTerms', { roundId, terms: { ...joinLinkOf(study, roundId).terms, ...changed } });
    setTerms(own);
    const knock = (
      name,
      query,
      { browser = 'one browser’s secret', key = joinLinkOf(study, roundId).key, ...headers } = {},
    ) => post('join', key, name, { query, browser }, headers);

    /** Joins as a page does. Null if they are turned away. */
    async function join(id) {
      const { raterKey } = await knock('join', `?PROLIFIC_PID=${id}`);
      if (!raterKey) return null;
      const call = (name, input) => post('rater', raterKey, name, input);
      const open = (stage = 'work') => call('openCard', { position: null, stage });
      const answer = (card, label = 'help', stage = 'work') =>
        call('submitCard', { submission: submissionOf(card, choosing(card, label)), next: null, stage });
      async function answerAll(labelOf = () => 'help', stage = 'work') {
        const texts = [];
        for (let { card } = await open(stage); card; { card } = await answer(card, labelOf(card), stage))
          texts.push(textOf(card));
        return texts;
      }
      return { call, open, answer, answerAll };
    }
    const joining = () => owner('describeJoining').find((each) => each.roundId === roundId);
    const states = () => Object.fromEntries(joining().people.map(({ participantId, state }) => [participantId, state]));
    return { roundId, knock, join, setTerms, joining, states };
  }

  /** How many answers each item has, in the order of the items. */
  const counts = () => itemIds.map((id) => study.sql('SELECT count(*) FROM answer WHERE item_id = ?').pluck().get(id));
  return { study, owner, app, setId, itemIds, counts, draw, ...draw({ terms, ...request }) };
}
