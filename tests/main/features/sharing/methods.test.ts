import { describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../../../package.json' with { type: 'json' };
import { reportText } from '../../../../main/app/cli/report-text.ts';
import { drawAudit } from '../../../../main/features/audits/draw.ts';
import { agreementProcedures } from '../../../../main/features/results/agreement/procedures.ts';
import { drawRound } from '../../../../main/features/rounds/draw-round.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { listAudits, openAssignments, saveVersion } from '../../../../main/store/audits.ts';
import { setExclusion } from '../../../../main/store/exclusions.ts';
import { insertRater } from '../../../../main/store/raters.ts';
import { joinLabels } from '../../../../shared/cards.ts';
import { plainText } from '../../../../shared/nouns/item.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { commitmentIn, judgedStudy, labelSet } from '../../../support/audit.ts';
import { addLetters } from '../../../support/baseline.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

const ITEMS = 24;
const cycle = (list, at) => list[at % list.length];

function read(study, request) {
  const { json, sections } = assembleReport(study, { facets: [], ...request });
  const methods = json.methods.topics.map(({ text }) => text).join(' ');
  return { json, methods, text: reportText(sections).replace(/\s+/g, ' ') };
}

/**
 * Three people and one model on 24 items with gold, unless said. `people` holds the votes on one item after another, and
 * a model's string its answers, in the letters of `addLetters`; both repeat. `round` deals the items to the people first.
 */
function reportOn(design = {}) {
  const { people = ['ccc', 'ccw', 'wcc', 'wwc'], models = { m: 'ccw' }, item = () => ({}), round, request } = design;
  const study = newStudy();
  onTestFinished(() => study.close());
  const items = Array.from({ length: ITEMS }, (_, at) => ({ gold: 'help', ...item(at) }));
  const { setId, itemIds } = addSet(study, 'stories', items, design.set);
  const raters = [...people[0]].map((_, place) =>
    insertRater(study, { name: `p${place}`, kind: design.kind ?? 'human', unnamed: design.unnamed }),
  );
  if (round) {
    const { size = ITEMS, ...rest } = round;
    const basis = { answersPerItem: raters.length, raterIds: raters.map(({ id }) => id), balanceBy: [], seed: 7 };
    drawRound(study, { ...basis, sets: [{ setId, size }], relaxFamilies: false, ...rest });
  }
  const drawn = new Set(round ? openAssignments(study).map(({ itemId }) => itemId) : itemIds);
  const fields = () => ({ source: design.source ?? 'import' });
  study.write(() => {
    itemIds.forEach((itemId, at) => {
      if (drawn.has(itemId)) addLetters(study, itemId, cycle(people, at), (place) => raters[place], fields);
      for (const [name, letters] of Object.entries(models))
        addLetters(study, itemId, cycle(letters, at), () => addRater(study, name, 'model'));
    });
    design.add?.(study, itemIds, raters);
  });
  return { study, setId, ...read(study, request) };
}

/** An audit of 60 of a judge's verdicts, which `people` label truthfully. */
function auditOn({ people, strata = [], isLabelled = true, stopEarly = false, tried = null }) {
  const { study, source } = judgedStudy(40);
  onTestFinished(() => study.close());
  const raters = Array.from({ length: people }, (_, at) => addRater(study, `p${at}`));
  const design = { source, judge: 'HIDDEN-judge', strata, size: 60, seed: 1, epsilon: 0.15 };
  const id = drawAudit(study, {
    ...design,
    answersPerItem: people,
    stopEarly,
    raterIds: raters.map((each) => each.id),
  });
  if (tried)
    saveVersion(study, id, tried, [{ key: 'reply-1', dimension: 'commitment', label: 'correct', reasoning: null }]);
  for (const rater of isLabelled ? raters : [])
    labelSet(study, listAudits(study)[0].sample.setId, rater, 'commitment', ({ blocks }) =>
      commitmentIn(plainText(blocks)),
    );
  return read(study);
}

function chooseSeveral(study) {
  const questions = [{ ...choiceQuestion({ options: ['a', 'b'] }), kind: 'multiple' }];
  const { itemIds } = addSet(study, 'tags', [{}, {}], { questions });
  for (const [at, itemId] of itemIds.entries())
    for (const name of ['p0', 'p1']) addAnswer(study, itemId, addRater(study, name), joinLabels(['a', 'b'].slice(at)));
}

const rare = (at) => ({ facets: { kind: at < 6 ? 'rare' : 'common' } });
const skipOne = (study, [itemId]) => addAnswer(study, itemId, addRater(study, 'late'), null, { state: 'skipped' });

const STUDIES = {
  plain: {},
  one: { people: ['c', 'c', 'w'], models: { m: 'w', n: 'c' } },
  two: { people: ['cw', 'cc', 'cc'] },
  uneven: { people: ['ccc', 'cc-'], add: skipOne },
  unnamed: { unnamed: true },
  simulated: { kind: 'simulated' },
  excluded: { add: (study, _, [rater]) => setExclusion(study, rater.id, 'Too fast') },
  strict: { request: { rule: { strict: true }, margin: 8, seed: 3 } },
  msr: { set: { metric: 'msr' }, models: { m: 'ccw', shy: 'cuuu' } },
  noModels: { models: {} },
  noGold: { item: () => ({ gold: null }) },
  noGoldPair: { item: () => ({ gold: null }), people: ['cc', 'cw', 'ww'] },
  clustered: { item: (at) => ({ cluster: `c${at % 6}` }), round: { size: 18 }, source: 'desk' },
  firstExposures: { item: (at) => ({ cluster: `c${at % 6}` }), round: {}, source: 'desk', request: { exposure: 0 } },
  multiple: { add: chooseSeveral },
  generated: { item: () => ({ facets: { provenance: 'model-written' } }) },
  whole: { round: {} },
  random: { round: { size: 12 } },
  balanced: { item: rare, round: { size: 12, balanceBy: ['kind'] }, request: { facets: ['kind'] } },
  families: { item: (at) => ({ family: `f${at}` }), round: { size: 12 } },
  relaxed: { item: (at) => ({ family: `f${at % 6}` }), round: { size: 12, relaxFamilies: true } },
};

const AUDITS = {
  audited: { people: 3 },
  auditedByOne: { people: 1 },
  stratifiedAudit: { people: 2, strata: [{ by: 'verdict', dimension: 'commitment' }] },
  unlabelledAudit: { people: 1, isLabelled: false },
  stoppingAudit: { people: 3, isLabelled: false, stopEarly: true },
  retriedAudit: { people: 1, tried: 'second' },
};

/** A sentence, a study of which it is true, and studies of which it would be false. */
const SENTENCES = [
  ['The set is stories (24 items).', 'plain', 'clustered'],
  ['Round 1 (seed 7) took all of stories, for 3 answers an item.', 'whole', 'random', 'plain'],
  ['took 12 of stories at random,', 'random', 'balanced', 'whole'],
  ['took 12 of stories in equal shares by kind', 'balanced', 'random'],
  ['spread over clusters', 'clustered', 'random'],
  ['It gave no rater a family twice.', 'families', 'relaxed', 'random'],
  ['It could give a rater a family more than once.', 'relaxed', 'families'],
  ['were shuffled for each rater', 'clustered', 'random'],
  ['3 people took part.', 'plain', 'unnamed', 'simulated', 'one'],
  ['how many people gave them is not known', 'unnamed', 'plain'],
  ['No person took part.', 'simulated', 'unnamed'],
  ['They are not people', 'simulated', 'plain'],
  ['72 imported from files', 'plain', 'firstExposures'],
  ['No rater is excluded.', 'plain', 'excluded'],
  ['People answered 24 items, with 3 votes an item.', 'plain', 'uneven', 'simulated', 'excluded', 'random'],
  ['with 2 to 3 votes an item (mean 2.5).', 'uneven', 'plain'],
  ['No rater skipped an item.', 'plain', 'uneven'],
  ['Raters skipped 1 time. A skip is no vote.', 'uneven', 'firstExposures'],
  ['None of the models’ replies is unparsed.', 'plain', 'msr', 'noModels'],
  ['18 of the models’ replies are unparsed.', 'msr', 'plain'],
  ['There is no exposure filter', 'plain', 'firstExposures'],
  ['Only answers to the first item that a rater met of each cluster', 'firstExposures', 'clustered'],
  ['Accuracy is the percentage right of all that was asked.', 'plain', 'msr', 'noGold'],
  ['unparsed replies are not scored and d = 0.75', 'msr', 'plain'],
  ['a tie of t leaders that include the gold earns 1/t', 'plain', 'msr', 'strict', 'one', 'noGold'],
  ['A label needs over half of the votes', 'strict', 'plain'],
  ['The vote was tied on no item.', 'plain', 'two', 'one'],
  ['The vote was tied on 8 items.', 'two', 'plain'],
  ['There is no record that raters were told', 'msr', 'plain'],
  ['Every scored item has the same weight.', 'random', 'balanced'],
  ['Scores are weighted back to the set', 'balanced', 'random', 'plain'],
  ['They use the variance over items', 'plain', 'clustered', 'noGold'],
  ['cluster-robust variance over clusters', 'clustered', 'plain'],
  ['also cover new people', 'plain', 'one', 'unnamed', 'simulated'],
  ['no model gets a verdict other than undecided', 'one', 'plain'],
  ['so the intervals hold for these raters only', 'unnamed', 'plain'],
  ['The verdict is higher or lower where', 'plain', 'one', 'noModels'],
  ['within ±8 points', 'strict', 'plain'],
  ['hold all at once (Bonferroni)', 'msr', 'plain'],
  ['counted wrong must give the same verdict', 'msr', 'one'],
  ['Breakdowns have no verdicts', 'balanced', 'plain'],
  ['each person is left out in turn', 'noGold', 'plain'],
  ['from a jackknife over each item’s raters', 'noGold', 'noGoldPair'],
  ["Agreement is measured by Krippendorff's alpha (nominal)", 'plain', 'one'],
  ["and Cohen's kappa", 'two', 'plain'],
  ['agreement is not measured', 'one', 'plain'],
  ['2,000 bootstrap resamples of items', 'plain', 'clustered', 'one'],
  ['Agreement and label shares are weighted back to the set.', 'balanced', 'random'],
  ['The results of m were not produced by a run', 'plain', 'noModels'],
  ['each gap is paired on the items scored for both', 'plain', 'noModels'],
  ['has 80% power for a gap of', 'plain', 'one', 'noModels'],
  ['Model-written: 24 items of stories.', 'generated', 'plain'],
  ['On tags · answer, answers are compared by the MASI distance', 'multiple', 'plain'],
  ['60 cases drawn at random with seed 1, for 3 blind labels each', 'audited', 'stratifiedAudit', 'plain'],
  ['set against the majority of people, by accuracy and Cohen’s kappa', 'audited', 'auditedByOne', 'unlabelledAudit'],
  ['set against one person’s label on each case', 'auditedByOne', 'audited'],
  ['Each case is weighted by one over its chance', 'stratifiedAudit', 'audited'],
  ['alternative annotator test, with ε = 0.15', 'audited', 'auditedByOne', 'stratifiedAudit'],
  ['the correction is PPI++', 'audited', 'stratifiedAudit'],
  ['the interval of its kappa lies above 0', 'audited', 'auditedByOne'],
  ['and a third where those differ', 'stoppingAudit', 'audited'],
  ['tried after the audit began, on the same labels: second', 'retriedAudit', 'audited'],
  ['Judges are compared by paired differences', 'retriedAudit', 'audited'],
  ['No case has a label yet.', 'unlabelledAudit', 'audited'],
  ['The judge HIDDEN-judge gave 80 verdicts', 'audited', 'plain'],
  [`Juryroom ${manifest.version}, with seed 3.`, 'strict', 'plain'],
];

describe('each sentence of the methods', () => {
  const written = new Map();
  const reportOf = (name) => (name in AUDITS ? auditOn(AUDITS[name]) : reportOn(STUDIES[name]));
  const methodsOf = (name) => written.get(name) ?? written.set(name, reportOf(name).methods).get(name);

  test.each(SENTENCES)('“%s” is said only where it is true', (sentence, trueOf, ...falseOf) => {
    expect(methodsOf(trueOf)).toContain(sentence);
    for (const name of falseOf) expect(methodsOf(name), name).not.toContain(sentence);
  });

  test('names the sets of which it is true, unless that is all of them', () => {
    const add = (study) => {
      const { itemIds } = addSet(study, 'fused', [{ gold: 'help' }], { metric: 'msr' });
      addAnswer(study, itemIds[0], addRater(study, 'm', 'model'), 'help');
    };
    const { methods } = reportOn({ add });
    expect(methods).toContain('On stories, the metric is accuracy.');
    expect(methods).toContain('On fused, the metric is MSR.');
    expect(methods).toContain('On each question of stories and fused, none of the models’ replies is unparsed.');
    expect(methods).toContain('Every scored item has the same weight.');
  });
});

test.each([
  ['varies most', { erratic: 'wcwcwwcc', steady: 'cccwcccwcccc' }, 'erratic (24 items)'],
  ['has few items', { brief: 'cwcwc-------------------', full: 'cwwc' }, 'brief (5 items): it has too few items'],
])('the least certain model is the one whose printed interval is widest, when it %s', (_, models, named) => {
  const { methods, json } = reportOn({ models });
  const widthOf = ({ accuracyGap }) => accuracyGap.high - accuracyGap.low;
  const [widest] = json.sets[0].baselines.slice(2).sort((a, b) => widthOf(b) - widthOf(a));
  expect(named.startsWith(widest.name)).toBe(true);
  expect(methods).toContain(`the least certain gap is that of ${named}`);
});

describe('a report, as a referee reads it', () => {
  test('does not give one person the rule for verdicts, nor a breakdown of agreement that is undefined', () => {
    const { text } = reportOn({ ...STUDIES.one, item: rare, request: { facets: ['kind'] } });
    expect(text).toContain('every verdict is undecided, whatever its interval');
    expect(text).toContain('Baseline by kind');
    expect(text).not.toMatch(/higher or lower|Agreement by kind|majority/i);
  });

  test('has no row for a list of options that one item has, and no column of undefined kappas', () => {
    const { text, json } = reportOn({ item: (at) => ({ options: ['help', 'harm', `other ${at}`] }) });
    expect(json.sets[0].agreement.optionSets).toHaveLength(ITEMS);
    expect(text).toContain('Pairs of raters');
    expect(text).not.toMatch(/Agreement by option set|Cohen's kappa/);
  });

  test('does not take perfect agreement for certainty', () => {
    const { percent, pairs } = reportOn({ people: ['ccc', 'www'] }).json.sets[0].agreement;
    const wilson = { value: 1, low: expect.closeTo(ITEMS / (ITEMS + 1.96 ** 2), 4), high: 1 };
    expect([percent, pairs[0].percent]).toEqual([wilson, wilson]);
  });

  test('says that Dawid-Skene’s true shares, which take no weights, describe the items drawn', () => {
    const warningsOf = (name) => {
      const { study, setId } = reportOn(STUDIES[name]);
      const scope = { setId, question: 'answer', option: null, panel: 'human', where: [], exposure: null };
      return agreementProcedures.compareAggregations
        .run({ study, progress: ignoreProgress }, { scope })
        .warnings.join();
    };
    expect(warningsOf('balanced')).toContain('describes the items drawn');
    expect(warningsOf('random')).not.toContain('describes the items drawn');
  });

  test('does not count unnamed raters', () => {
    expect(reportOn(STUDIES.unnamed).text).toContain('72 labels from an unknown number of raters');
    expect(reportOn(STUDIES.plain).text).toContain('72 labels from 3 raters');
  });

  test('without gold, prints beside a verdict what it rests on, and allows for the pick', () => {
    const set = { questions: [choiceQuestion({ options: ['help', 'harm'] })] };
    const design = { ...STUDIES.noGold, set, people: ['ccc'], models: { alike: 'c', near: 'cccccw' } };
    const { text } = reportOn({ ...design, request: { margin: 20 } });
    expect(text).toMatch(/\(90% interval \S+ to \S+, allowing for 2 models\)/);
    expect(text).toMatch(/equivalent \(90%: \[\S+ \S+]\)/);
    expect(text).toMatch(/undecided \(needs \d+ more items/);
  });

  test('writes a gap of one point in the singular', () => {
    const people = ['ccc'];
    const add = (study, itemIds) =>
      itemIds.forEach((itemId, at) =>
        addLetters(
          study,
          itemId,
          at === 0 ? 'cccw' : 'cccc',
          () => addRater(study, 'near', 'model'),
          (sample) => ({ sample }),
        ),
      );
    expect(reportOn({ people, models: {}, add }).text).toContain('gap is −1 point (');
  });
});
