import { oncePer } from '../../../shared/once.ts';
import type { Episode } from '../../../shared/play/episode.ts';
import { getEpisode } from '../../store/episodes.ts';
import { seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import { type Stranded, swapPartners } from './swap-partners.ts';

/** An open page asks for its games every few seconds. After this long without a word, its player is away. */
const AWAY_AFTER_MS = 15_000;
/** Longer than the minute to which browsers slow a page that is out of view. */
export const GONE_AFTER_MS = 90_000;
/** How long someone waits in the lobby before they may go on, if their partner is there but does not come. */
const LOBBY_PATIENCE_MS = 5 * 60_000;

interface Sighting {
  at: number;
  /** The game for which they are waiting in the lobby, and since when. */
  ready: { episodeId: number; since: number } | null;
}

/** Who is connected is known only to the running server. After a restart everyone gets the full time to come back. */
const lobbyOf = oncePer((_: Study) => ({ openedAt: Date.now(), sightings: new Map<number, Sighting>() }));

/** Also finds another partner for someone who has waited in vain, if one is waiting too. */
export function noteSighting(study: Study, raterId: number, readyFor: number | null): void {
  const { sightings } = lobbyOf(study);
  const at = Date.now();
  const before = sightings.get(raterId)?.ready;
  const since = before?.episodeId === readyFor ? before.since : at;
  sightings.set(raterId, { at, ready: readyFor === null ? null : { episodeId: readyFor, since } });
  if (readyFor !== null) findPartner(study, raterId);
}

/** A partner who is connected but busy will come, so only one who is gone is replaced. */
function asStranded(study: Study, raterId: number): Stranded | null {
  const { at = 0, ready } = lobbyOf(study).sightings.get(raterId) ?? {};
  if (!ready || Date.now() - at > AWAY_AFTER_MS || Date.now() - ready.since <= GONE_AFTER_MS) return null;
  const held = seatsOf(study, raterId).find(({ status }) => status === 'open');
  if (held?.episodeId !== ready.episodeId) return null;
  const episode = getEpisode(study, held.episodeId);
  return partnerIn(study, episode, held.seat) === 'gone' ? { raterId, episode } : null;
}

function findPartner(study: Study, raterId: number): void {
  const waiting = asStranded(study, raterId);
  if (!waiting) return;
  const { sightings } = lobbyOf(study);
  for (const otherId of sightings.keys()) {
    const other = otherId !== raterId && asStranded(study, otherId);
    if (!other || !swapPartners(study, waiting, other)) continue;
    // Their wait for the new partner starts now.
    for (const id of [raterId, otherId]) sightings.get(id)!.ready = null;
    return;
  }
}

export type Presence = 'ready' | 'online' | 'away' | 'gone';

/** How the other person in a game stands, if there is one and they have a screen of their own. */
export function partnerIn(study: Study, episode: Episode, seat: string): Presence | null {
  const raterId = episode.players.find((player) => player.seat !== seat && player.kind === 'human')?.raterId ?? null;
  if (raterId === null || episode.sharedScreen || episode.status !== 'open') return null;
  const { openedAt, sightings } = lobbyOf(study);
  const sighting = sightings.get(raterId);
  const silence = Date.now() - (sighting?.at ?? openedAt);
  if (silence > GONE_AFTER_MS) return 'gone';
  if (!sighting || silence > AWAY_AFTER_MS) return 'away';
  const hasBegun = seatsOf(study, raterId).some(({ episodeId, begunAt }) => episodeId === episode.id && begunAt);
  return hasBegun || sighting.ready?.episodeId === episode.id ? 'ready' : 'online';
}

/** Whether someone has waited long enough in the lobby to pass over a game. */
export function mayPassOver(study: Study, episode: Episode, raterId: number, seat: string): boolean {
  const ready = lobbyOf(study).sightings.get(raterId)?.ready;
  const partner = partnerIn(study, episode, seat);
  if (ready?.episodeId !== episode.id || partner === null || partner === 'ready') return false;
  return Date.now() - ready.since > (partner === 'gone' ? GONE_AFTER_MS : LOBBY_PATIENCE_MS);
}
