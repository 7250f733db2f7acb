// A ballot names places in its packet's lists. Its origin says what those stand for, in terms that any copy of the study can read.
import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { textDigestOf } from '../../store/handouts.ts';
import { getItem } from '../../store/items.ts';
import { type CardSource, Issue, itemsOfIssue } from '../../store/packets.ts';
import { listRounds, roundOfItem } from '../../store/rounds.ts';
import { QUESTIONNAIRE } from '../../store/screening-answers.ts';
import { getScreeningItem } from '../../store/screening-items.ts';
import { getSet } from '../../store/sets.ts';
import { studyId } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { ItemTraces, RaterTraces, SetTraces, traceItem, traceRater, traceSet } from '../../store/traces.ts';

const Origin = z.object({
  /** Without texts, golds or games. */
  issue: Issue,
  hadGames: z.boolean(),
  rater: RaterTraces,
  sets: z.array(SetTraces),
  items: z.array(ItemTraces.extend({ roundId: z.int().nullable() })),
  screening: z.array(z.object({ id: z.int(), setId: z.int(), role: z.string(), text: z.string() })),
  /** In one that is not `isPlain`, the round decides how an answer counts. */
  rounds: z.array(z.object({ id: z.int(), createdAt: z.string(), isPlain: z.boolean() })),
});
export type Origin = z.infer<typeof Origin>;

function bareIssue({ packet, sources, ...issue }: Issue): Issue {
  const withoutGold = (source: CardSource) => (source.kind === 'item' ? source : { ...source, gold: [] });
  const decks = packet.decks.map(({ stage, cards }) => ({
    stage,
    cards: cards.map((card) => ({ ...card, blocks: [], instructions: '', version: '', note: '', key: undefined })),
  }));
  return {
    ...issue,
    packet: { ...packet, decks, enclosures: [], origin: undefined },
    sources: Object.fromEntries(Object.entries(sources).map(([stage, list]) => [stage, list.map(withoutGold)])),
    keptBack: [],
  };
}

function originOf(study: Study, raterId: number, issue: Issue): Origin {
  const items = itemsOfIssue(issue).map((id) => ({
    ...traceItem(study, getItem(study, id)),
    roundId: roundOfItem(study, id, raterId) ?? null,
  }));
  const screeningIds = Object.values(issue.sources)
    .flat()
    .flatMap((source) =>
      source.kind === 'screening' && source.screeningId !== QUESTIONNAIRE ? source.screeningId : [],
    );
  const screening = [...new Set(screeningIds)].map((id) => {
    const { setId, role, blocks } = getScreeningItem(study, id);
    return { id, setId, role, text: textDigestOf(blocks) };
  });
  const setIds = new Set([...items, ...screening].map(({ setId }) => setId));
  return {
    issue: bareIssue(issue),
    hadGames: issue.keptBack.length > 0,
    rater: traceRater(study, raterId),
    sets: Array.from(setIds, (id) => traceSet(study, getSet(study, id))),
    items,
    screening,
    rounds: listRounds(study)
      .filter(({ id }) => items.some(({ roundId }) => roundId === id))
      .map(({ id, createdAt, kind, request }) => ({ id, createdAt, isPlain: kind === 'main' && !request.stopEarly })),
  };
}

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/** Every copy of a study has its id, and no packet does. */
const keyOf = (study: Study) => createHmac('sha256', studyId.read(study)).update('origins of packets').digest();

/** Encrypted, since it travels with the rater and says which cards are checks. */
export function sealOrigin(study: Study, raterId: number, issue: Issue): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(study), nonce).setAAD(Buffer.from(issue.packet.id));
  const packed = deflateRawSync(JSON.stringify(originOf(study, raterId, issue)));
  return Buffer.concat([nonce, cipher.update(packed), cipher.final(), cipher.getAuthTag()]).toString('base64');
}

/** Null unless a copy of this study sealed it, for this packet, and it is whole. */
export function openOrigin(study: Study, packetId: string, sealed: string): Origin | null {
  const bytes = Buffer.from(sealed, 'base64');
  try {
    const decipher = createDecipheriv(CIPHER, keyOf(study), bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(Buffer.from(packetId)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const packed = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    return Origin.parse(JSON.parse(inflateRawSync(packed).toString()));
  } catch {
    return null;
  }
}
