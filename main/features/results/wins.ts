import type { MajorityRule } from '../../../shared/analysis/majority.ts';
import { weightsOf } from '../../../shared/analysis/weights.ts';
import { winBlocks, winMethod, winSentences } from '../../../shared/audit/pairs/win-blocks.ts';
import { whoWins, type Wins } from '../../../shared/audit/pairs/wins.ts';
import { consensusOf, type Row, votesOn } from '../../../shared/audit/sheet.ts';
import { type Finding, statement } from '../../../shared/finding.ts';
import { pairLabels } from '../../../shared/nouns/pair.ts';
import { cautions, markedIfInterim, type ReportPart, SIMULATED } from '../../../shared/report.ts';
import type { BootstrapOptions } from '../../../shared/statistics/bootstrap.ts';
import { getSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import type { ReportContext } from './report-request.ts';
import { loadScope, type Scope } from './scope.ts';

/** Which writers win a set's pairs by its raters, weighted back to the set. Null until such a pair has a label. */
export function winsByRaters(study: Study, scope: Scope, rule: MajorityRule, options: BootstrapOptions) {
  const { panel, question: dimension } = scope;
  const question = getSet(study, scope.setId).questions.find(({ id }) => id === dimension)!;
  const table = loadScope(study, scope);
  const labelled = table.items.map((item) => {
    const votes = votesOn(table, item, ({ kind }) => kind === panel);
    const [consensus, labels] = [
      consensusOf(votes, { labels: item.options, values: null }, rule),
      pairLabels(question, item.head),
    ];
    if (!consensus || !labels) return null;
    const pair = { labels: new Map([[dimension, labels]]), lengths: null };
    const head = {
      ...item.head,
      name: item.head.key,
      gold: undefined,
      model: null,
      verdicts: [],
      length: null,
      position: null,
      pair,
    };
    return { head, votes, ...consensus };
  });
  const weights = weightsOf(table, (place) => labelled[place] !== null)?.weights;
  const rows = labelled.flatMap((row, place): Row[] => (row ? [{ ...row, weight: weights?.[place] ?? 1 }] : []));
  const wins = whoWins({ cases: rows.map(({ head }) => head), rows, dimension, panel }, [], {
    ...options,
    byVerdict: false,
  });
  const { interim, shortfalls = [] } = table;
  const notes = [...(interim ? [interim] : []), ...(panel === 'simulated' ? [SIMULATED] : []), ...shortfalls];
  return wins && { ...wins, interim, notes };
}

export function winFindings(question: string, wins: Wins & { interim?: string }): Finding[] {
  const [text] = winSentences(wins);
  const about = { simulated: wins.panel === 'simulated', screen: 'agreement', params: { question, tab: 'wins' } };
  return text ? [{ title: `Who wins: ${question}`, ...statement(wins.interim, text), ...about }] : [];
}

/** `methods` are the sentences for the methods section. */
export function winsReport(context: ReportContext): ReportPart & { methods: string[] } {
  const { study, questions, rule, seed, exposure, withExcluded } = context;
  const found = questions.flatMap((question) => {
    const scope = { ...question, panel: question.panels[0] ?? 'human', exposure, withExcluded, where: [] };
    const wins = question.comparesWriters && winsByRaters(study, scope, rule, { seed });
    return wins ? [{ name: question.title, ...wins }] : [];
  });
  return {
    json: { wins: found },
    sections: found.map((wins) => ({
      findings: winFindings(wins.name, wins),
      title: `${wins.name}: who wins`,
      blocks: markedIfInterim([...cautions(...wins.notes), ...winBlocks(wins)], wins),
    })),
    methods: found.map((wins) => `${found.length > 1 ? `${wins.name}: ` : ''}${winMethod(wins, false)}`),
  };
}
