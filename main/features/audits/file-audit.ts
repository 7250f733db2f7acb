import { UNNAMED_RATERS } from '../../../shared/analysis/agreement-words.ts';
import { DEFAULT_RULE } from '../../../shared/analysis/majority.ts';
import { numberIn } from '../../../shared/analysis/panel-ratings.ts';
import { areAllEqual, weightsOf } from '../../../shared/analysis/weights.ts';
import { withExtraVotes } from '../../../shared/audit/extra-votes.ts';
import { withPairs, writersIn } from '../../../shared/audit/pairs/reading.ts';
import { LEAST_LABELS, readSheet } from '../../../shared/audit/reading.ts';
import { consensusOf, type Row } from '../../../shared/audit/sheet.ts';
import type { Case } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { statedLevel } from '../../../shared/import-settings.ts';
import { ABSTAIN_LABEL } from '../../../shared/nouns/answer.ts';
import { asPairLabels } from '../../../shared/nouns/pair.ts';
import { countEach } from '../../../shared/sums.ts';
import { withCheckedProposal } from '../../../shared/tables/checked-proposals.ts';
import { meansAbstained, nameWarnings, scaleOffer } from '../../../shared/tables/labels.ts';
import { namesRaters } from '../../../shared/tables/roles.ts';
import { refuseSeparateLabels } from '../../../shared/tables/separate-labels.ts';
import type { Table } from '../../../shared/tables/table.ts';
import { compareNaturally, plural, quoted, quotedList } from '../../../shared/text.ts';
import { readTable } from '../../files/document.ts';
import { failureCodes } from './failure-codes.ts';
import { criteriaIn, type JoinSettings } from './file-labels.ts';
import { identitiesAmong, labelsGiven, measureOf } from './file-measure.ts';
import {
  checkSwapped,
  joinBothOrders,
  ownFamiliesIn,
  type PairSettings,
  withPairOrder,
  withSwappedAsJudges,
} from './file-pairs.ts';

export interface FileAuditSettings extends JoinSettings, PairSettings {
  epsilon: number;
  seed: number;
}

const DIMENSION = 'label';

/** Columns of reasons or comments that were taken for people: most of their labels are text that occurs once in all. */
function freeTextAmong(rows: readonly Row[], cases: readonly Case[]): string[] {
  const votes = rows.flatMap((row) => row.votes);
  const times = countEach([...votes, ...cases.flatMap(({ verdicts }) => verdicts)].map(({ label }) => label));
  return [...Map.groupBy(votes, ({ rater }) => rater)].flatMap(([name, own]) => {
    const unique = own.filter(({ label }) => times.get(label) === 1 && numberIn(label) === null);
    return own.length >= LEAST_LABELS && unique.length > own.length / 2 ? [name] : [];
  });
}

/** Columns that were taken for facets, as those in a judge's own file are, though they hold nothing but labels. */
function labelsAmongFacets(cases: readonly Case[], isLabel: (text: string) => boolean): string[] {
  const cells = cases.flatMap(({ facets }) => Object.entries(facets));
  return [...Map.groupBy(cells, ([name]) => name)].flatMap(([name, own]) =>
    own.every(([, value]) => isLabel(value)) ? [name] : [],
  );
}

/** The judges in some tables against everyone else in them. Every item counts alike, unless a study drew it. */
export const auditFiles = (paths: readonly string[], settings: FileAuditSettings) =>
  withCheckedProposal(
    settings,
    (tried) => auditAsRead(paths, withPairOrder(tried)),
    () => true,
  );

/** Each of a rubric's criteria has a part of its own. `judges` and `comparisons` hold those of every part. */
async function auditAsRead(paths: readonly string[], settings: FileAuditSettings) {
  const files = await Promise.all(paths.map((path) => readTable(path, settings)));
  const criteria = settings.question === undefined ? criteriaIn(files, withSwappedAsJudges(settings)) : [];
  const joins = criteria.map((question) => ({ question, joined: joinBothOrders(files, { ...settings, question }) }));
  const judges = joins[0]?.joined.judges ?? [];
  const audited = joins.flatMap(({ question, joined }) => {
    const present = judges.filter((judge) => joined.kinds.has(judge));
    const hasPeople = [...joined.kinds].some(([name, kind]) => kind !== 'model' && !judges.includes(name));
    return present.length > 0 && hasPeople ? [{ question, joined: { ...joined, judges: present } }] : [];
  });
  const isAudited = (judge: string) => audited.some(({ joined }) => joined.judges.includes(judge));
  // Where a judge is missing throughout, reading one question says so.
  const only = { ...settings, question: settings.question ?? criteria[0] };
  const parts =
    audited.length > 0 && judges.every(isAudited)
      ? audited.map(({ question, joined }) =>
          auditJoined(files, joined, { ...levelFor(joined, settings, audited.length), question }),
        )
      : [auditJoined(files, joinBothOrders(files, only), only)];
  checkSwapped(
    files,
    settings,
    parts.flatMap((part) => part.judges),
  );
  const leftOut = criteria.filter((criterion) => !parts.some(({ question }) => question === criterion));
  const warnings = parts.flatMap((part) => part.warnings);
  if (leftOut.length > 0)
    warnings.push(`Left out, for want of labels by a judge or by people: ${quotedList(leftOut)}.`);
  const ofEach = <Entry>(pick: (part: (typeof parts)[number]) => Entry[]) =>
    parts.flatMap((part) => pick(part).map((entry) => ({ question: part.question, ...entry })));
  return {
    parts,
    judges: ofEach((part) => part.judges),
    comparisons: ofEach((part) => part.comparisons),
    people: [...new Set(parts.flatMap((part) => part.people))].sort(compareNaturally),
    warnings: [...new Set(warnings)],
  };
}

type Joined = ReturnType<typeof joinBothOrders>;

/** In a rubric of scales, a criterion on which people gave no number is one of categories. */
function levelFor({ items, judges }: Joined, settings: FileAuditSettings, criteria: number): FileAuditSettings {
  if (criteria === 1 || settings.order || statedLevel(settings) === null) return settings;
  const ofPeople = labelsGiven([...items.values()], (rater) => !judges.includes(rater));
  return ofPeople.some((label) => numberIn(label) !== null) ? settings : { ...settings, level: 'nominal' };
}

function auditJoined(files: readonly Table[], joined: Joined, settings: FileAuditSettings) {
  const { items, kinds, unnamed, judges, swappedBy, columns, notes } = joined;
  const pairLabels = asPairLabels(settings.pair ?? []);
  const where = files.map(({ name }) => name).join(', ');
  const absent = judges.find((judge) => !kinds.has(judge));
  if (absent !== undefined) {
    const known =
      kinds.size > 0
        ? `The raters are ${quotedList([...kinds.keys()], 20)}`
        : `The columns are ${quotedList(columns, 20)}`;
    throw new UserError(
      'bad-input',
      `${where}: no rater or column named ${quoted(absent)} has a label. ${known}. Name one with --judge.`,
    );
  }
  const others = [...kinds].filter(([name]) => !judges.includes(name));
  const panel = (['human', 'simulated'] as const).find((each) => others.some(([, kind]) => kind === each));
  if (!panel)
    throw new UserError(
      'bad-input',
      `${where}: nobody but a judge or a model has a label. Name each person's column with --map rater=COLUMN.`,
    );
  const people = new Set(others.filter(([, kind]) => kind === panel).map(([name]) => name));

  const all = [...items.values()];
  const isDeclared = settings.order !== undefined || all.some(({ options }) => options);
  const level = statedLevel(settings);
  const ofPeople = labelsGiven(all, (rater) => people.has(rater));
  const judged = labelsGiven(all, (rater) => judges.includes(rater));
  const failures = failureCodes(ofPeople, judged, settings);
  const votesOnItems = () =>
    items.entries().map(([key, { labels }]) => ({
      key,
      votes: [...labels].flatMap(([rater, { given }]) =>
        given.filter((label) => !failures.codes.has(label)).map((label) => ({ rater, label })),
      ),
    }));
  if (!isDeclared)
    refuseSeparateLabels(where, votesOnItems, {
      raterCount: kinds.size,
      areScores: level !== null && level !== 'nominal',
    });
  const identities = identitiesAmong(new Set([settings.order ?? [], ...all.map(({ options }) => options ?? [])]));
  const { identityOf, distinct } = identities;
  const ofJudges = judged.filter((label) => !failures.codes.has(label));
  const measure = measureOf(all, { ofPeople, ofJudges }, settings, identities);
  const known = distinct(measure.labels);
  const cases: Case[] = [];
  const labelled: (Omit<Row, 'weight'> | null)[] = [];
  for (const [key, { labels, options, placed, facets, lengths, judgeColumns, drawn: _, ...item }] of items) {
    const isOption = (label: string) =>
      settings.order ||
      !options ||
      meansAbstained(label) ||
      options.some((option) => identityOf(option) === identityOf(label));
    const read = (label: string) => (isOption(label) ? known.get(identityOf(label)) : undefined);
    const verdicts = judges.flatMap((judge) => {
      const labelBy = (rater: string) => (labels.has(rater) ? (read(labels.get(rater)!.given[0]!) ?? null) : null);
      const verdict = { judge, dimension: DIMENSION, label: labelBy(judge), reasoning: null };
      const other = swappedBy.get(judge);
      if (other !== undefined && (labels.has(other) || judgeColumns.has(other)))
        return [{ ...verdict, swapped: labelBy(other) }];
      return labels.has(judge) ? [verdict] : [];
    });
    const votes = [...labels]
      .flatMap(([rater, { given, ...own }]) =>
        people.has(rater) ? given.map((label) => ({ rater, label, ...own })) : [],
      )
      .map(({ rater, label, file, isLater }) => {
        const vote = read(label) ?? (meansAbstained(label) ? ABSTAIN_LABEL : undefined);
        if (vote !== undefined)
          return { rater, label: vote, unnamed: unnamed.has(rater), ...(isLater && { isExtra: true }) };
        const allowed = settings.order ? `in ${pairLabels ? '--pair' : '--order'}` : "among the item's options";
        throw new UserError(
          'bad-input',
          `${file.name}, item ${quoted(key)}: the label ${quoted(label)} by ${quoted(rater)} is not ${allowed}. Add it there, or use --recode.`,
        );
      });
    const consensus = consensusOf(votes, measure, DEFAULT_RULE);
    const position =
      (options?.findIndex((option) => identityOf(option) === identityOf(consensus?.majority ?? '')) ?? -1) + 1 || null;
    const pair = pairLabels ? { labels: new Map([[DIMENSION, pairLabels]]), lengths } : undefined;
    const head = { ...item, key, name: key, facets: Object.fromEntries(facets), verdicts, position, pair };
    cases.push(head);
    labelled.push(consensus && { head, votes, ...consensus });
  }
  const weights = weightsOf({ items: all }, (place) => labelled[place] !== null)?.weights;
  const rows = labelled.flatMap((row, place): Row[] => (row ? [{ ...row, weight: weights?.[place] ?? 1 }] : []));

  const used = new Set(rows.flatMap(({ votes }) => votes.map(({ label }) => label)));
  const strays = [
    ...new Set(
      cases.flatMap(({ verdicts }) =>
        verdicts.flatMap(({ label }) => (label === null || used.has(label) ? [] : [label])),
      ),
    ),
  ];
  const freeText = isDeclared ? [] : freeTextAmong(rows, cases);
  const uncounted =
    files.length > 1 && !settings.map.some(namesRaters)
      ? labelsAmongFacets(cases, (text) => known.has(identityOf(text)))
      : [];
  const warnings = [
    uncounted.length > 0 &&
      `Not counted as people, though what they hold looks like labels: ${quotedList(uncounted)}. If they are people, name each person's column with --map rater=COLUMN.`,
    freeText.length > 0 &&
      `Counted as people, though what they hold looks like free text: ${quotedList(freeText)}. Name each person's column with --map rater=COLUMN, and every judge with --judge.`,
    ...files.flatMap((file) => file.notes),
    ...notes,
    !pairLabels &&
      all.some(({ lengths, facets }) => lengths || facets.has('first-by')) &&
      'For the judge’s biases and the win rates, say which labels name the first text, the second and a tie, as in --pair A,B,tie.',
    ...failures.notes,
    ...(level === null && !isDeclared ? scaleOffer(ofPeople).map((offer) => `${where}: ${offer}`) : []),
    unnamed.size > 0 && UNNAMED_RATERS,
    ...nameWarnings([...kinds.keys()]),
    others.length > people.size &&
      `Only the ${panel} raters are compared with the judge, leaving out ${plural(others.length - people.size, 'other')}.`,
    strays.length > 0 &&
      !isDeclared &&
      !measure.values &&
      `Only a judge gave ${quotedList(strays)}, which counts as wrong. Use --recode to read it as another label, or list the real labels in --order to count it as unparsed.`,
    files.length > 1 &&
      rows.every(({ head }) => head.verdicts.length === 0) &&
      'No item has labels from both a judge and a person. Check that the files use the same ids.',
  ];
  const sheet = {
    measure,
    dimension: DIMENSION,
    judges,
    cases,
    rows: withExtraVotes(rows),
    panel,
    rule: DEFAULT_RULE,
    isEqualProbability: areAllEqual(
      all.flatMap(({ drawn }, place) => (labelled[place] ? (drawn?.probability ?? 1) : [])),
    ),
  };
  const { seed, epsilon } = settings;
  const reading = readSheet(sheet, { seed, epsilon, positionOf: 'the majority’s choice' });
  const ownFamilies = ownFamiliesIn(settings, judges, writersIn(sheet));
  return {
    question: settings.question ?? null,
    ...withPairs(reading, sheet, { seed, byVerdict: false, ownFamilies }),
    people: [...people].sort(compareNaturally),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
