import { membersOf } from '../../../shared/analysis/panel-names.ts';
import { DIMENSIONS, scoreQuestionId, SEATS } from '../../../shared/benchmarks/sotopia/dimensions.ts';
import { rolePlayBlocks } from '../../../shared/benchmarks/sotopia/results/blocks.ts';
import { rolePlayFinding } from '../../../shared/benchmarks/sotopia/results/finding.ts';
import { meanScores } from '../../../shared/benchmarks/sotopia/results/means.ts';
import {
  describeWeights,
  type RolePlayResults,
  rolePlayResults,
} from '../../../shared/benchmarks/sotopia/results/results.ts';
import { describePending } from '../../../shared/benchmarks/sotopia/results/tables.ts';
import { fewPeople, type Finding, limit, statement } from '../../../shared/finding.ts';
import { paragraph, type ReportPart, type ReportSection } from '../../../shared/report.ts';
import { AS_USUAL } from '../../features/results/counting.ts';
import type { ReportContext } from '../../features/results/report-request.ts';
import { countPending } from '../../store/role-play.ts';
import type { Study } from '../../store/study.ts';
import { KEY_PREFIX } from './draft-episodes.ts';
import { listRatingSets, loadRatedEpisodes } from './load.ts';

function findingsOn(results: Pick<RolePlayResults, 'name' | 'panel' | 'raters' | 'scores' | 'cautions'>): Finding[] {
  const { name, panel, raters, scores, cautions } = results;
  const found = rolePlayFinding(membersOf(results.panel), scores);
  if (!found) return [];
  const words = statement(found, ...cautions.map(limit), fewPeople(panel === 'human' ? raters : 0));
  return [{ title: `Role-play: ${name}`, ...words, simulated: panel === 'simulated', screen: 'role-play', params: {} }];
}

/** The first is over every set, and has the finding. */
const sectionOf = (results: RolePlayResults, place: number): ReportSection => ({
  title: `Role-play: ${results.name}${results.panel === 'simulated' ? ' (simulated raters)' : ''}`,
  blocks: rolePlayBlocks(results),
  findings: place === 0 ? findingsOn(results) : [],
});

/** Items' ids serve the screens, and mean nothing outside the study. */
const withoutItemIds = (results: unknown): unknown =>
  JSON.parse(JSON.stringify(results, (key, value: unknown) => (key === 'itemIds' ? undefined : value)));

const SCORE_QUESTIONS = new Set(SEATS.flatMap((seat) => DIMENSIONS.map(({ key }) => scoreQuestionId(key, seat))));

/** The role-play sections give the agreement on these in one table, so they need no section each. */
export function questionsWithOwnAgreement(study: Study) {
  const setIds = new Set(listRatingSets(study).map(({ set }) => set.id));
  return ({ setId, question }: { setId: number; question: string }) =>
    setIds.has(setId) && SCORE_QUESTIONS.has(question) && ('everything' as const);
}

export function rolePlayReport({ study, seed, progress, withExcluded, withPilot, group }: ReportContext): ReportPart {
  const sets = listRatingSets(study).map(({ set }) => set);
  const pending = countPending(study, KEY_PREFIX);
  const waiting = describePending(pending);
  if (sets.length === 0 && !waiting) return { json: {}, sections: [] };
  const resultsOf = (setId: number | null) =>
    loadRatedEpisodes(study, setId, { withExcluded, withPilot, group }).map((each) => rolePlayResults(each, seed));
  const bySet = sets.flatMap(({ id, name }, done) => {
    progress({ step: `Measuring ${name}`, done, total: sets.length });
    return resultsOf(id);
  });
  const pooled = sets.length > 1 ? resultsOf(null) : [];
  return {
    json: { sotopia: withoutItemIds({ sets: bySet, pooled, pending }) },
    sections: [
      ...[...pooled, ...bySet].map(sectionOf),
      ...(waiting ? [{ title: 'Role-play: pending', blocks: [paragraph(waiting)] }] : []),
    ],
  };
}

/** Over every set. People come first among the panels, and simulated raters stand in only where there are none. */
export function rolePlayFindings(study: Study, seed: number): Finding[] {
  const [rated] = loadRatedEpisodes(study, null, AS_USUAL);
  if (!rated) return [];
  const scores = meanScores(rated.performances, ({ panel }) => panel, seed);
  return findingsOn({ ...rated, scores, cautions: describeWeights(rated.performances) });
}
