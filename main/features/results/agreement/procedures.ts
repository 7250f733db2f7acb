import { z } from 'zod';
import { compareAggregations } from '../../../../shared/analysis/aggregation.ts';
import { confusionOf, panelIcc } from '../../../../shared/analysis/agreement-confusion.ts';
import { heatMapOf } from '../../../../shared/analysis/agreement-heat-map.ts';
import { Behind, disputedItems, itemsBehind, suspectGold } from '../../../../shared/analysis/agreement-items.ts';
import { raterFigures } from '../../../../shared/analysis/agreement-raters.ts';
import { agreementByFacet, agreementOf, coefficientsOf, pairsOf } from '../../../../shared/analysis/agreement.ts';
import { modelDisagreements } from '../../../../shared/analysis/disagreements.ts';
import { MajorityRule } from '../../../../shared/analysis/majority.ts';
import { panelRatings } from '../../../../shared/analysis/panel-ratings.ts';
import { ONLY_FIRST_VOTES, stopsEarly } from '../../../../shared/analysis/stop-early.ts';
import { describeUnweighted } from '../../../../shared/rounds/words.ts';
import { compareNaturally } from '../../../../shared/text.ts';
import type { Study } from '../../../store/study.ts';
import { Id, readingJob } from '../../procedure.ts';
import { agreementByRound } from '../by-round.ts';
import { sampleOfSet } from '../counting.ts';
import { loadScope, Scope } from '../scope.ts';
import { majorityRule } from '../settings.ts';
import { winsByRaters } from '../wins.ts';

/** The command line's default, so that the screen and the report show the same intervals. */
const SEEDED = { seed: 1 };
const MOST_ITEMS_LISTED = 50;

const InScope = z.object({ scope: Scope });
const Page = z.int().min(0);

const loadRatings = (study: Study, scope: Scope) => panelRatings(loadScope(study, scope), scope.panel);

/** The head of a list, to show, and all its ids, to open. */
const listing = <Row extends { id: number }>(rows: Row[]) => ({
  rows: rows.slice(0, MOST_ITEMS_LISTED),
  itemIds: rows.map(({ id }) => id),
});

export const agreementProcedures = {
  agreementSummary: readingJob(InScope, ({ study }, { scope }) => {
    const table = loadScope(study, scope);
    const icc = table.level === 'interval' ? panelIcc(panelRatings(table, scope.panel), SEEDED) : null;
    return { ...agreementOf(table, scope.panel, SEEDED), icc };
  }),

  whoWins: readingJob(InScope, ({ study }, { scope }) => winsByRaters(study, scope, majorityRule.read(study), SEEDED)),

  agreementByFacet: readingJob(InScope.extend({ facet: z.string() }), ({ study }, { scope, facet }) =>
    agreementByFacet(loadScope(study, scope), scope.panel, facet, SEEDED),
  ),

  agreementByRound: readingJob(InScope, ({ study }, { scope }) => agreementByRound(study, scope, SEEDED.seed)),

  optionConfusion: readingJob(InScope.extend({ optionSet: z.int().min(0) }), ({ study }, { scope, optionSet }) => {
    const table = loadScope(study, scope);
    const { optionSets, hasAbstain } = panelRatings(table, scope.panel);
    const items = optionSets[optionSet]?.items ?? [];
    return { optionSet, rows: confusionOf(panelRatings({ ...table, items }, scope.panel, hasAbstain), SEEDED) };
  }),

  raterAgreement: readingJob(InScope, ({ study, progress }, { scope }) => {
    const table = loadScope(study, scope);
    const ratings = panelRatings(table, scope.panel);
    const onRater = (done: number) => progress({ step: 'Measuring each rater', done, total: ratings.raterCount });
    return {
      alpha: coefficientsOf(ratings, table.level, SEEDED).krippendorff,
      raters: raterFigures(table, ratings, SEEDED, onRater).sort((a, b) => compareNaturally(a.name, b.name)),
    };
  }),

  /** `pairAgreement` gives the intervals of the pair in view. */
  raterHeatMap: readingJob(
    InScope.extend({ rowPage: Page, columnPage: Page }),
    ({ study }, { scope, rowPage, columnPage }) => heatMapOf(loadRatings(study, scope), rowPage, columnPage),
  ),

  pairAgreement: readingJob(InScope.extend({ raterIds: z.tuple([Id, Id]) }), ({ study }, { scope, raterIds }) => {
    const ratings = loadRatings(study, scope);
    const places = [...ratings.raters.keys()].filter((place) => raterIds.includes(ratings.raters[place]!.id));
    return pairsOf(ratings, places, SEEDED);
  }),

  disputedItems: readingJob(InScope, ({ study }, { scope }) => {
    const table = loadScope(study, scope);
    return listing(disputedItems(panelRatings(table, scope.panel), table.level !== 'nominal'));
  }),

  suspectGold: readingJob(InScope.extend({ share: z.number().gt(0.5).max(1) }), ({ study }, { scope, share }) =>
    listing(suspectGold(loadRatings(study, scope), share)),
  ),

  compareAggregations: readingJob(InScope, ({ study, progress }, { scope }) => {
    const rule = majorityRule.read(study);
    const table = loadScope(study, scope);
    const compared = compareAggregations(table, scope.panel, rule, SEEDED.seed, progress);
    const brokenTies = compared.differing.filter(({ majority }) => majority === null).length;
    const warnings = [
      ...describeUnweighted(sampleOfSet(study, scope.setId, scope)),
      ...(stopsEarly(table) ? [ONLY_FIRST_VOTES] : []),
      ...compared.warnings,
    ];
    return { ...compared, warnings, rule, brokenTies, differing: listing(compared.differing) };
  }),

  modelDisagreements: readingJob(InScope.extend({ rule: MajorityRule }), ({ study }, { scope, rule }) =>
    modelDisagreements(loadScope(study, scope), scope.panel, rule),
  ),

  agreementItems: readingJob(InScope.extend({ behind: Behind }), ({ study }, { scope, behind }) =>
    itemsBehind(loadRatings(study, scope), behind),
  ),
};
