import { consultBlocks, settingTitle } from '../../../../shared/benchmarks/fuse/consult/blocks.ts';
import { consultFinding } from '../../../../shared/benchmarks/fuse/consult/finding.ts';
import { consult } from '../../../../shared/benchmarks/fuse/consult/game.ts';
import { consultResults, type ConsultSetting } from '../../../../shared/benchmarks/fuse/consult/results.ts';
import { fewPeople, type Finding, statement } from '../../../../shared/finding.ts';
import type { ReportPart } from '../../../../shared/report.ts';
import { AS_USUAL, countedEpisodes } from '../../../features/results/counting.ts';
import type { ReportContext } from '../../../features/results/report-request.ts';
import { verdictMargin } from '../../../features/results/settings.ts';
import type { Study } from '../../../store/study.ts';
import { abstainCredit } from '../metric.ts';

const findingOn = (setting: ConsultSetting, place: number): Finding => ({
  title: `Consult: ${settingTitle(setting)}`,
  ...statement(
    consultFinding(setting),
    fewPeople(setting.assistants.find(({ kind }) => kind === 'human')?.people ?? 0),
  ),
  simulated: setting.simulated,
  screen: 'consult',
  params: { setting: place },
});

export function consultReport({ study, margin, withExcluded, group }: ReportContext, credit: number): ReportPart {
  const results = consultResults(countedEpisodes(study, consult.id, { withExcluded, group }), { credit, margin });
  if (results.settings.length === 0) return { json: {}, sections: [] };
  const settings = results.settings.map((setting) => ({
    ...setting,
    assistants: setting.assistants.map(({ episodeIds, ...row }) => ({ ...row, games: episodeIds.length })),
  }));
  return {
    json: { consult: { ...results, settings } },
    sections: results.settings.map((setting, place) => ({
      title: `Consult: ${settingTitle(setting)}${setting.simulated ? ' (simulated players)' : ''}`,
      blocks: consultBlocks(results, setting),
      findings: [findingOn(setting, place)],
    })),
  };
}

export function consultFindings(study: Study): Finding[] {
  const episodes = countedEpisodes(study, consult.id, AS_USUAL);
  return consultResults(episodes, {
    credit: abstainCredit.read(study),
    margin: verdictMargin.read(study),
  }).settings.map(findingOn);
}
