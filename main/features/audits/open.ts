import { panelsOf } from '../../../shared/analysis/label-table.ts';
import { areAllEqual } from '../../../shared/analysis/weights.ts';
import { withExtraVotes, withExtraVotesAfter } from '../../../shared/audit/extra-votes.ts';
import type { AuditView } from '../../../shared/audit/request.ts';
import { type AuditSheet, consensusOf, type Vote, votesOn } from '../../../shared/audit/sheet.ts';
import { type AuditSettings, type Case, type Dimension, judgesOf } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import { facetValue } from '../../../shared/nouns/item.ts';
import { once } from '../../../shared/once.ts';
import { firstVotesOf } from '../../../shared/analysis/stop-early.ts';
import { formatCount, quotedList } from '../../../shared/text.ts';
import { type Audit, frameOf, getAudit, ratersInTurn, type VersionVerdict } from '../../store/audits.ts';
import { type DrawnItem, listDrawnItems } from '../../store/rounds.ts';
import { listItemHeads } from '../../store/items.ts';
import type { Study } from '../../store/study.ts';
import { loadLabelTable } from '../results/label-tables.ts';
import { statedFamilies } from './own-families.ts';
import { getSource, settingsOf } from './sources.ts';
import { labelOfChoice, triedJudges } from './tried-judges.ts';

type Chance = Pick<DrawnItem, 'stratum' | 'probability'>;

const SAME_CHANCE: Chance = { stratum: 'all', probability: 1 };

/** The cases of the audit's population, with the verdicts of any judges that were tried on it. */
function casesOf(audit: Audit, all: readonly Case[], tried: VersionVerdict[], frame: ReadonlySet<string> | null) {
  const versions = Map.groupBy(tried, ({ key }) => key);
  const isUnparsed = ({ verdicts }: Case) =>
    verdicts.every(({ judge, label }) => judge !== audit.request.judge || label === null);
  const cases = all
    .filter((each) => !frame || frame.has(each.key) || isUnparsed(each))
    .map((each) =>
      versions.has(each.key) ? { ...each, verdicts: [...each.verdicts, ...versions.get(each.key)!] } : each,
    );
  const gone = frame ? frame.size - cases.filter(({ key }) => frame.has(key)).length : 0;
  const later = all.length - cases.length;
  const notes = [
    later > 0 &&
      `Cases judged after the draw, which the sample cannot speak for, are left out: ${formatCount(later)}. Draw another audit for them.`,
    gone > 0 && `Cases that have changed or left the study since the draw are left out: ${formatCount(gone)}.`,
  ];
  return { cases, notes: notes.filter((note) => note !== false) };
}

/** An audit with its cases and people's labels, from which every step reads. */
export const openAudit = (study: Study, id: number, settings = settingsOf(study)): OpenAudit =>
  open(study, id, settings, false);

/** The same with only the cases that were drawn, which is quick however many the judge has. It cannot correct a score. */
export const openSample = (study: Study, id: number): OpenAudit => open(study, id, settingsOf(study), true);

function open(study: Study, id: number, settings: AuditSettings, sampleOnly: boolean) {
  const audit = getAudit(study, id);
  const source = getSource(study, audit.request.source, settings);
  const setId = audit.sample?.setId ?? source.labelledIn!;
  const sample = audit.sample ? listItemHeads(study, setId) : [];
  const sampled = new Map(sample.map((head) => [head.key, head.id]));
  const few =
    sampleOnly && audit.sample
      ? (source.casesWithKeys?.([...sampled.keys()]) ?? source.cases()).filter(({ key }) => sampled.has(key))
      : null;
  const frame = few ? null : frameOf(study, id);
  const tried = triedJudges(study, audit, source, few ?? source.cases(), sample);
  const { cases, notes } = casesOf(audit, few ?? source.cases(), tried.verdicts, frame);
  const judges = judgesOf(cases).sort((a, b) => Number(b === audit.request.judge) - Number(a === audit.request.judge));
  if (judges.length === 0)
    throw new UserError('not-found', 'The verdicts that this audit is about are no longer in the study.');

  const itemIdOf = (each: Case) => (audit.sample ? sampled.get(each.key) : each.itemId);
  const drawn = new Map(listDrawnItems(study).map((item) => [item.itemId, item]));
  const { rule } = settings;
  const turns = once(() => ratersInTurn(study, setId));
  const { answersPerItem, stopEarly } = audit.request;
  const alwaysAsked = stopEarly ? firstVotesOf(answersPerItem) : answersPerItem;

  function sheetOf(dimension: Dimension, where: AuditView['where'] = null): AuditSheet & { notes: string[] } {
    const asked = dimension.question.id;
    const questionOf = (each: Case) => (audit.sample ? asked : (source.questionFor?.(each, asked) ?? asked));
    const tables = new Map(
      Array.from(new Set(cases.map(questionOf)), (question) => {
        const table = loadLabelTable(study, { setId, question, option: null }, settings);
        return [question, { table, items: new Map(table.items.map((item) => [item.head.id, item])) }];
      }),
    );
    const panels = [...tables.values()].flatMap(({ table }) => panelsOf(table));
    const panel = panels.includes('human') ? 'human' : (panels[0] ?? 'human');
    const inSample = cases.filter((each) => tables.get(questionOf(each))!.items.has(itemIdOf(each) ?? 0));
    const labelled = inSample.flatMap((head) => {
      const { table, items } = tables.get(questionOf(head))!;
      const item = items.get(itemIdOf(head)!)!;
      const inTurn = turns().get(item.head.id) ?? [];
      const votes = votesOn(table, item, ({ kind }) => kind === panel)
        .sort((a, b) => inTurn.indexOf(a.rater) - inTurn.indexOf(b.rater))
        .map(({ label, ...vote }): Vote => ({
          ...vote,
          label: label === ABSTAIN_LABEL ? label : labelOfChoice(source, head, audit.sample && item.head, asked, label),
        }));
      const consensus = consensusOf(votes, dimension, rule);
      return consensus ? [{ head, votes, ...consensus }] : [];
    });

    // Labels that were already there have known chances only if the counted rounds chose them all.
    const drawOf = (each: Case) =>
      audit.sample ? drawn.get(itemIdOf(each)!) : tables.get(questionOf(each))!.items.get(itemIdOf(each)!)!.drawn;
    const isDrawn = audit.sample !== null || (labelled.length > 0 && labelled.every(({ head }) => drawOf(head)));
    const chanceOf = (each: Case): Chance => (isDrawn ? drawOf(each)! : SAME_CHANCE);
    // A round drawn for another purpose may have too many strata for each to have a label.
    const stratumOf = (each: Case) => (audit.sample ? chanceOf(each).stratum : '');
    const wanted = Map.groupBy(audit.sample ? inSample : labelled.map(({ head }) => head), stratumOf);
    const given = Map.groupBy(labelled, ({ head }) => stratumOf(head));
    const rows = labelled.map((row) => {
      const stratum = stratumOf(row.head);
      return {
        ...row,
        weight: wanted.get(stratum)!.length / given.get(stratum)!.length / chanceOf(row.head).probability,
      };
    });
    const marked = audit.sample ? withExtraVotesAfter(rows, alwaysAsked) : withExtraVotes(rows);
    const chances = [...wanted.values()].flat().map((each) => chanceOf(each).probability);

    const bare = [...wanted.keys()].filter((stratum) => !given.has(stratum));
    const interim = tables.values().next().value?.table.interim;
    const ownNotes = [
      interim !== undefined && interim,
      rows.length > 0 &&
        bare.length > 0 &&
        `No case of ${quotedList(bare)} has a label yet, so the figures say nothing of ${bare.length > 1 ? 'those strata' : 'that stratum'}.`,
      !isDrawn &&
        rows.length < cases.length &&
        'No round chose all of these labels. They are taken to be a random sample of the cases; if they were picked for review, the figures are biased.',
    ];
    const isWanted = (each: Case) => !where || facetValue(each, where.facet) === where.value;
    // A case that only another judge has a verdict on could not be drawn, so the sample says nothing of it.
    const isCovered = (each: Case) =>
      !frame || frame.has(each.key) || each.verdicts.every(({ label }) => label === null);
    return {
      measure: dimension,
      dimension: dimension.question.id,
      judges,
      cases: cases
        .filter(isWanted)
        .map((each) =>
          isCovered(each) ? each : { ...each, verdicts: each.verdicts.filter(({ label }) => label === null) },
        ),
      rows: marked.filter(({ head }) => isWanted(head)),
      panel,
      rule,
      interim,
      isEqualProbability: areAllEqual(chances),
      notes: [...notes, ...ownNotes.filter((note) => note !== false)],
    };
  }

  function dimensionNamed(name: string | null): Dimension {
    const dimension = source.dimensions.find(({ question }) => name === null || question.id === name);
    if (!dimension) throw new UserError('not-found', 'This judge has no such dimension.');
    return dimension;
  }

  const ownFamilies = new Map(statedFamilies.read(study));
  return {
    audit,
    ownFamilies,
    source,
    setId,
    cases,
    judges,
    judge: judges[0]!,
    tried: tried.names,
    itemIdOf,
    sheetOf,
    dimensionNamed,
  };
}
export type OpenAudit = ReturnType<typeof open>;
