import { z } from 'zod';

export const Site = z.enum(['anywhere', 'prolific', 'mturk', 'sona']);
export type Site = z.infer<typeof Site>;

/** What follows a join link when it is pasted into each site. MTurk adds its parameters unasked. */
export const SITE_QUERIES: Record<Site, string> = {
  anywhere: '',
  prolific: '?PROLIFIC_PID={{%PROLIFIC_PID%}}',
  mturk: '',
  sona: '?id=%SURVEY_CODE%',
};

/** The terms on which a round's join link takes people. */
export const JoinTerms = z.object({
  /** Any but `anywhere` turns away a visitor whose address has no participant id, since they could not be paid. */
  site: Site.default('anywhere'),
  /** The most items for one person. */
  share: z.int().min(1).max(10_000).default(20),
  /** The most people who may be at work or have finished. */
  places: z.int().min(1).nullable().default(null),
  idleMinutes: z.int().min(1).max(100_000).default(30),
  returnUrl: z
    .string()
    .trim()
    .pipe(
      z.url({ protocol: /^https$/, error: 'The return address must be a whole address that starts with https://.' }),
    )
    .nullable()
    .default(null),
  /** A closed link takes nobody new. Those who have joined can go on. */
  isOpen: z.boolean().default(true),
});
export type JoinTerms = z.infer<typeof JoinTerms>;

/** Prolific's, MTurk's, the two that SONA's guides use, and what other sites call it. In any case. */
const ID_PARAMETERS = [
  'prolific_pid',
  'workerid',
  'survey_code',
  'id',
  'participant',
  'participantid',
  'participant_id',
];

/** A placeholder that was not filled in has braces, brackets or a per cent sign, or is one of a few words. */
const isFilledIn = (id: string) =>
  /^[\p{L}\p{N}][\p{L}\p{N}_.@+ -]{0,99}$/u.test(id) &&
  !/^(x{3,}|undefined|null)$/i.test(id) &&
  !ID_PARAMETERS.includes(id.toLowerCase());

/** Who an address says that its visitor is, or why they cannot join by it. */
export function readAddress(
  query: string,
  site: Site,
): { participantId: string | null } | { refusal: 'preview' | 'no-id' } {
  const given = [...new URLSearchParams(query)];
  if (given.some(([name, value]) => name === 'assignmentId' && value === 'ASSIGNMENT_ID_NOT_AVAILABLE')) {
    return { refusal: 'preview' };
  }
  const ids = ID_PARAMETERS.flatMap((wanted) =>
    given.flatMap(([name, value]) => (name.toLowerCase() === wanted ? value.trim() : [])),
  );
  const participantId = ids.find(isFilledIn) ?? null;
  return participantId === null && (ids.length > 0 || site !== 'anywhere') ? { refusal: 'no-id' } : { participantId };
}

/** Fills in `{id}` and `{code}`, and the `survey_code=XXXX` of a completion address copied from SONA. */
export function returnAddress(template: string, participantId: string | null, code: string): string {
  const id = encodeURIComponent(participantId ?? '');
  return template
    .replace(/(?<=[?&]survey_code=)[^&#]*/, id)
    .replaceAll('{id}', id)
    .replaceAll('{code}', encodeURIComponent(code));
}

const MTURK_SERVERS = ['https://www.mturk.com', 'https://workersandbox.mturk.com'];

/** Where an external question hands in its assignment. Anyone can write an address, so only MTurk's own servers count. */
export function mturkSubmission(query: string): { action: string; assignmentId: string } | null {
  const given = new URLSearchParams(query);
  const server = MTURK_SERVERS.find((each) => each === given.get('turkSubmitTo')?.replace(/\/$/, ''));
  const assignmentId = given.get('assignmentId');
  return server && assignmentId ? { action: `${server}/mturk/externalSubmit`, assignmentId } : null;
}
