import { z } from 'zod';
import { Card, Remark, Submission } from './nouns/card.ts';
import { Language } from './people/language.ts';
import { Due, Stage, Step } from './people/steps.ts';

/** All that a packet's file holds of the study. Whoever has the file can read every byte of it. */
export const Packet = z.object({
  id: z.string(),
  /** Tells this study's ballots from another's, and says nothing else. */
  study: z.string(),
  /** Base64. One seals the ballot, and one encrypts what the browser stores. */
  keys: z.object({ seal: z.string(), storage: z.string() }),
  raterName: z.string(),
  lastSequence: z.int(),
  steps: z.array(Due),
  decks: z.array(z.object({ stage: Stage, cards: z.array(Card) })),
  /** Work other than cards, such as a game for one player. */
  /** Work other than cards. The released format calls it this. */
  enclosures: z.array(z.object({ name: z.string(), content: z.json() })),
  completionCode: z.string().nullable(),
  /** Encrypted. Its ballots carry it, so that any copy of the study can read them. The first release made none. */
  origin: z.string().optional(),
});
export type Packet = z.infer<typeof Packet>;

const stamp = { ...Submission.pick({ device: true, sequence: true }).shape, at: z.iso.datetime() };

/** One thing that the rater did. Marks are only ever added, so two lists of them merge by union. */
export const Mark = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('answer'),
    ...stamp,
    stage: Stage,
    ...Submission.pick({ position: true, responses: true, activeMs: true }).shape,
  }),
  z.object({ kind: z.literal('remark'), ...stamp, stage: Stage, ...Remark.shape }),
  z.object({ kind: z.literal('step'), ...stamp, step: Step, language: Language }),
  z.object({ kind: z.literal('enclosure'), ...stamp, name: z.string(), content: z.json() }),
]);
export type Mark = z.infer<typeof Mark>;
export type MarkOf<Kind extends Mark['kind']> = Extract<Mark, { kind: Kind }>;

export const BALLOT_FORMAT = 1;

export const Ballot = z.object({
  juryroom: z.literal('ballot'),
  format: z.literal(BALLOT_FORMAT),
  study: z.string(),
  packet: z.string(),
  marks: z.array(Mark),
  /** HMAC-SHA256 of `sealedText`, in hex. */
  seal: z.string(),
  origin: z.string().optional(),
});
export type Ballot = z.infer<typeof Ballot>;

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same text however the file has been re-indented or its keys reordered on the way. */
export const sealedText = ({ study, packet, marks }: Pick<Ballot, 'study' | 'packet' | 'marks'>): string =>
  JSON.stringify([study, packet, marks], withSortedKeys);

type Stamped = Pick<Mark, 'device' | 'sequence'>;

export const idOfMark = ({ device, sequence }: Stamped): string => `${device}/${sequence}`;

/** Earliest first. Of the marks on one card, the last in this order counts. */
export const compareMarks = (a: Stamped, b: Stamped): number =>
  a.sequence - b.sequence || Number(a.device > b.device) - Number(a.device < b.device);

export const cardKey = ({ stage, position }: { stage: Stage; position: number }): string => `${stage}/${position}`;
