import { z } from 'zod';

/** What a column can be, with the headers that are taken to mean it, likeliest first. */
const HEADERS = {
  id: 'item itemid id idx uid key unit exampleid instanceid messageid debriefid eventid subject',
  text: 'text debrief message usermessage firstmessage story content passage narrative',
  events: 'events rawevents eventlog transcript scenes dialogue conversation',
  first: '',
  second: '',
  'first-by': '',
  'second-by': '',
  by: '',
  question: 'question questiontext questionid',
  options: 'options choices motives candidates',
  option: '',
  gold: 'gold goldlabel goldanswer groundtruth truth truemotive hiddenmotive correctanswer truelabel motive',
  cluster: 'cluster template clusterid templateid',
  family: 'family simulation familyid simulationid simid',
  set: 'set setname',
  rater:
    'rater raterid annotator annotatorid worker workerid coder participant participantid labeler labeller reviewer',
  label: 'label answer rating annotation choice prediction vote value score',
  votes: '',
  labels: '',
  counts: '',
  seconds: 'seconds secs timeseconds durationseconds leadtime',
  model: 'model modelname modelid llm',
  response: 'response reply modelresponse output completion',
  sample: 'sample samplenumber sampleindex repeat epoch',
  verdict: 'verdict judgeverdict judgement judgment grade',
  swapped: '',
  judge: 'judge judgemodel judgename grader',
  reasoning: 'reasoning judgereasoning rationale explanation',
  kind: 'kind raterkind',
  state: 'state',
  blocks: 'blocks',
  position: 'position',
  option_order: 'optionorder',
  abstain_offered: 'abstainoffered',
  told_credit: 'toldcredit',
  excluded: 'excluded',
  answered_at: 'answeredat',
  question_form: 'questionform',
  more_verdicts: 'moreverdicts',
  set_definition: 'setdefinition',
  facet: '',
  ignore: '',
} as const;

export type Role = keyof typeof HEADERS;
export const Role = z.enum(Object.keys(HEADERS) as Role[]);

export const ITEM_TEXT_ROLES: readonly Role[] = ['text', 'events', 'blocks', 'first', 'second'];
export const ANSWER_ROLES: readonly Role[] = ['label', 'votes', 'labels', 'response', 'verdict', 'swapped'];

/** Roles that several columns can have at once. */
export const REPEATABLE_ROLES: readonly Role[] = ['text', 'option', 'votes', 'labels', 'counts', 'facet', 'ignore'];

/** Roles that a table can have once for each question. */
export const QUESTION_ROLES: readonly Role[] = [
  'question',
  'options',
  'option',
  'gold',
  'label',
  'labels',
  'counts',
  'votes',
  'swapped',
];

/** The owner's word on one column, from `--map` or the preview. */
export const ColumnChoice = z.object({ role: Role, column: z.string(), question: z.string().trim().optional() });
export type ColumnChoice = z.infer<typeof ColumnChoice>;

export const namesRaters = ({ role }: ColumnChoice): boolean => ['rater', 'votes', 'labels', 'counts'].includes(role);

export const foldHeader = (header: string): string => header.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const BY_HEADER = new Map(
  Role.options.flatMap((role) =>
    HEADERS[role].split(' ').flatMap((name, rank) => (name ? [[name, { role, rank }] as const] : [])),
  ),
);

/** The role that a header suggests. A lower rank is a likelier name for it. */
export function roleOfHeader(header: string): { role: Role; rank: number } | undefined {
  const name = foldHeader(header);
  if (/^(option|choice|motive)(\d+|[a-h])$/.test(name)) return { role: 'option', rank: 0 };
  // "annotator_s" is one of them, and "annotators" is not.
  const isPlural = /[eo]rs$/i.test(header);
  if (!isPlural && /^(rater|annotator|coder|worker|labell?er|reviewer)(\d+|[a-z])$/.test(name))
    return { role: 'votes', rank: 0 };
  return BY_HEADER.get(name);
}

/** A role as `--map` names it: by its own name, or by any header that would mean it. */
export const roleNamed = (name: string): Role | undefined =>
  Role.safeParse(name.trim().toLowerCase()).data ?? roleOfHeader(name)?.role;

/** Headers that stand beside the raters of a wide table and are nobody's: a row's number or place, remarks and times. */
export const isBookkeeping = (header: string): boolean =>
  /^@key\d?$/.test(header) ||
  /^(|unnamed\d+|index|row|(note|remark|comment)s?\d*|date|time|timestamp)$/.test(foldHeader(header));

/** Headers of e-mail addresses, IP addresses and coordinates. */
export const isPersonal = (header: string): boolean =>
  /^((recipient|worker|rater|user)?email(address)?|ip(address)?|(location)?(latitude|longitude))$/.test(
    foldHeader(header),
  );
