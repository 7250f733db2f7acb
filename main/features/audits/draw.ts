import { blinded, namedWriters } from '../../../shared/audit/blind.ts';
import type { AuditRequest } from '../../../shared/audit/request.ts';
import { drawSample, problemWith, stratify } from '../../../shared/audit/sample.ts';
import { type AuditSource, PEOPLE } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { isPlainlyMarkdown } from '../../../shared/markdown.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { seededRandom } from '../../../shared/random.ts';
import { assignItems } from '../../../shared/rounds/assign.ts';
import { plural, quoted, quotedList } from '../../../shared/text.ts';
import { insertAudit, listAudits, openAssignments } from '../../store/audits.ts';
import { insertRound } from '../../store/rounds.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import { familiesShownByItem, linkItemToEpisode } from '../../store/episode-items.ts';
import { insertItem, listItemHeads } from '../../store/items.ts';
import { logChange } from '../../store/owner-log.ts';
import { getRater } from '../../store/raters.ts';
import { seatsOf } from '../../store/seats.ts';
import { insertSet, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { linkItemToAnswer } from '../../store/written-answers.ts';
import { addWork, assignAtOnce } from '../labelling/turns.ts';
import { candidatesAmong } from '../rounds/draw-round.ts';
import type { OpenAudit } from './open.ts';
import { getSource } from './sources.ts';

const AUDIT_ORIGIN = 'audit';

export function freeName(study: Study, wanted: string): string {
  const taken = new Set(
    [...listSets(study, { withRetired: true }), ...listAudits(study), ...listAudits(study, { removed: true })].map(
      ({ name }) => name,
    ),
  );
  for (let number = 1; ; number++) {
    const name = `${wanted}${number > 1 ? ` (${number})` : ''}`;
    if (!taken.has(name)) return name;
  }
}

/** A case shows one side's secrets and how the game went, which would spoil a game still to come. */
function checkNoGameIsSpoilt(study: Study, work: ReadonlyMap<number, readonly { id: number }[]>): void {
  const shown = familiesShownByItem(study);
  const players = [...work].flatMap(([raterId, items]) => {
    const families = new Set(items.map(({ id }) => shown.get(id)));
    const isSpoilt = seatsOf(study, raterId).some(({ status, family }) => status === 'open' && families.has(family));
    return isSpoilt ? [getRater(study, raterId).name] : [];
  });
  if (players.length === 0) return;
  throw new UserError(
    'conflict',
    `These cases would show ${quotedList(players)} the secrets of games that they are still to play. Let them finish first, or choose other raters.`,
  );
}

export type Sharing = Pick<AuditRequest, 'answersPerItem' | 'raterIds' | 'seed'>;

function workFor(study: Study, items: readonly ItemHead[], request: Sharing) {
  const wanted = items.map((item) => ({ item, answers: request.answersPerItem, kinds: [] }));
  const raters = candidatesAmong(study, request.raterIds);
  const work = assignItems(wanted, raters, { relaxFamilies: false }, seededRandom(request.seed, 'assign'));
  checkNoGameIsSpoilt(study, work);
  return work;
}

/** Adds items to raters' work, and returns how many answers that asks for. */
export const shareOut = (study: Study, roundId: number, items: readonly ItemHead[], request: Sharing): number =>
  addWork(study, roundId, workFor(study, items, request));

export const recordOf = ({ answersPerItem, raterIds, seed }: Sharing, setId: number, size: number) => ({
  sets: [{ setId, size }],
  answersPerItem,
  raterIds,
  balanceBy: [],
  seed,
  relaxFamilies: false,
});

function sampleOf(source: AuditSource, request: AuditRequest) {
  const strata = stratify(source.cases(), request);
  const problem = problemWith(strata, request.size);
  if (problem) throw new UserError('bad-input', problem);
  const judged = source.cases().flatMap((each) => [each.model ?? PEOPLE, ...namedWriters(each)]);
  const models = [...new Set(judged)].filter((model) => model !== PEOPLE);
  const drawn = drawSample(strata, request.size, seededRandom(request.seed, 'audit')).map(({ member, ...chance }) => {
    // No gold, facet or family: an audit item tells nothing of its case, and bars its raters from no other item.
    const item = { ...blinded(source.show(member), models), key: member.key, facets: {}, cluster: null, family: null };
    return { item, episodeId: member.episodeId, answerId: member.shownAnswerId, ...chance };
  });
  return { drawn, frame: strata.flatMap(({ members }) => members.map(({ key }) => key)) };
}

/** Draws the sample, makes it a set of blind items, adds them to the raters' work, and returns the audit's id. */
export function drawAudit(study: Study, request: AuditRequest): number {
  const raters = candidatesAmong(study, request.raterIds).length;
  if (raters < request.answersPerItem) {
    const wanted = plural(request.answersPerItem, 'different rater');
    throw new UserError(
      'bad-input',
      `Each case wants ${wanted}, and ${raters} of those chosen can take part. Choose more, or ask for fewer labels.`,
    );
  }
  const source = getSource(study, request.source);
  const { drawn, frame } = study.snapshot(() => sampleOf(source, request));
  return study.write(() => {
    const name = freeName(study, `Audit of ${request.judge}`);
    const questions = source.dimensions.map(({ question }) => question);
    const setId = insertSet(study, {
      name,
      instructions: source.instructions,
      markdown: source.markdown ?? drawn.some(({ item }) => isPlainlyMarkdown(item.blocks)),
      questions,
      optionsOpen: false,
      toldCredit: null,
      origin: AUDIT_ORIGIN,
    });
    const items = drawn.map(({ item, episodeId, answerId, ...chance }) => {
      const itemId = insertItem(study, setId, item);
      if (episodeId !== undefined) linkItemToEpisode(study, itemId, episodeId);
      if (answerId !== undefined) linkItemToAnswer(study, itemId, answerId);
      return { itemId, ...chance };
    });
    const stopping = request.stopEarly && { stopEarly: true, nearScoresAgree: true };
    const roundId = insertRound(study, { ...recordOf(request, setId, items.length), ...stopping }, items);
    shareOut(study, roundId, listItemHeads(study, setId), request);
    logChange(study, `Drew ${plural(items.length, 'case')} for ${quoted(name)}, with seed ${request.seed}`);
    return insertAudit(study, { name, request, sample: { setId, roundId } }, frame);
  });
}

/** Starts an audit on the labels that people have already given. */
export function adoptLabels(study: Study, chosen: Pick<AuditRequest, 'source' | 'judge' | 'epsilon' | 'seed'>): number {
  const source = getSource(study, chosen.source);
  const size = stratify(source.cases(), { ...chosen, strata: [] })[0]?.members.length ?? 0;
  if (source.labelledIn === undefined || size === 0) {
    throw new UserError('bad-input', 'People have no labels to compare with this judge’s. Draw a sample for them.');
  }
  return study.write(() => {
    const name = freeName(study, `Audit of ${chosen.judge}`);
    logChange(study, `Began ${quoted(name)}, on labels already given`);
    const request = { ...chosen, strata: [], size: 1, raterIds: [], answersPerItem: 1 };
    return insertAudit(study, { name, request, sample: null }, null);
  });
}

/** The items that are unresolved on some dimension, and that nobody is still to label. */
export function itemsToResolve(study: Study, { source, sheetOf, itemIdOf }: OpenAudit): Set<number> {
  const awaited = new Set(
    [...Map.groupBy(openAssignments(study), ({ raterId }) => raterId)].flatMap(([raterId, own]) =>
      enrolmentOf(study, raterId).excluded ? [] : own.map(({ itemId }) => itemId),
    ),
  );
  const unresolved = source.dimensions.flatMap((dimension) =>
    sheetOf(dimension).rows.filter(({ majority, mean }) => (dimension.values ? mean : majority) === null),
  );
  return new Set(unresolved.map(({ head }) => itemIdOf(head)!).filter((id) => !awaited.has(id)));
}

/** Gives each unresolved case to one more of these raters, and returns how many could be given. */
export function askAnotherRater(study: Study, open: OpenAudit, raterIds: number[]): number {
  const request = { ...open.audit.request, raterIds, answersPerItem: 1 };
  return study.write(() => {
    const wanted = itemsToResolve(study, open);
    const items = listItemHeads(study, open.setId).filter(({ id }) => wanted.has(id));
    const roundId = open.audit.sample?.roundId ?? insertRound(study, recordOf(request, open.setId, items.length), []);
    const work = workFor(study, items, request);
    // They are dealt at once, even where one more vote could not settle the case and early stopping would hold it back.
    assignAtOnce(study, roundId, work);
    const given = [...work.values()].flat().length;
    if (given === 0)
      throw new UserError('bad-input', 'No unresolved case is new to these raters. Add another under People.');
    logChange(study, `Asked for one more label on ${plural(given, 'case')} of ${quoted(open.audit.name)}`);
    return given;
  });
}
