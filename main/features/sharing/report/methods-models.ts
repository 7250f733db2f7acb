import { MARKING_WORDS } from '../../../../shared/audit/marking.ts';
import { REPLY_INSTRUCTIONS } from '../../../../shared/models/judging.ts';
import type { Run } from '../../../../shared/models/run.ts';
import type { ResultTable } from '../../../../shared/tables/result-table.ts';
import { andList, formatCount, plural } from '../../../../shared/text.ts';
import { listRuns } from '../../../store/model-runs.ts';
import { countVerdictsByJudge, listContributors, listImportedPlayers } from '../../../store/provenance.ts';
import { listReplyRules } from '../../../store/reply-rules.ts';
import { listSets } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';
import { listVerdicts } from '../../../store/written-answers.ts';
import { describeSettings } from '../../models/run-record.ts';
import { type Topic, when } from './methods-topic.ts';

function doingOf(study: Study, { name, task }: Run): string {
  if (task.kind === 'play') return `${name}, playing ${task.game}`;
  if (task.kind === 'judge-episodes') return `${name}, judging ${task.judging}`;
  const set =
    listSets(study, { withRetired: true }).find(({ id }) => id === task.setId)?.name ??
    'a set that has since been removed';
  return `${name}, ${task.kind === 'answer' ? 'answering' : 'judging replies in'} ${set}`;
}

function runRow(study: Study, run: Run, prompts: readonly string[]): string[] {
  const { server, task, replies, startedAt } = run;
  const settings = describeSettings(study, run);
  const prompt = String(prompts.indexOf(task.prompt) + 1);
  return [doingOf(study, run), server.model, settings.join(', '), startedAt.slice(0, 10), prompt, formatCount(replies)];
}

function runTables(study: Study, runs: readonly Run[]): ResultTable[] {
  const prompts = [...new Set(runs.map(({ task }) => task.prompt))];
  return [
    {
      kind: 'table',
      title: 'The runs',
      header: ['Run', 'Model', 'Settings', 'Begun', 'Prompt', 'Replies'],
      rows: runs.map((run) => runRow(study, run, prompts)),
      textColumns: 3,
    },
    {
      kind: 'table',
      title: 'The prompts',
      header: ['Prompt', 'Template'],
      rows: prompts.map((prompt, at) => [String(at + 1), prompt]),
      textColumns: 2,
    },
  ];
}

function describeSettling(study: Study): string[] {
  const rules = listReplyRules(study);
  const settled = rules.reduce((sum, { replies }) => sum + replies, 0);
  return [
    ...when(
      settled,
      `The study’s owner settled ${plural(settled, 'reply', 'replies')} that the fixed reading rules had left unparsed.`,
    ),
    ...rules.map(
      ({ description, setName, replies }) => `${description} (${plural(replies, 'reply', 'replies')} in ${setName}).`,
    ),
  ];
}

/** The kinds of question on which these runs judged an answer. */
function kindsJudged(study: Study, runs: readonly Run[]) {
  const sets = listSets(study);
  return new Set(
    runs.flatMap(({ name, task }) => {
      const set = task.kind === 'judge-replies' && sets.find(({ id }) => id === task.setId);
      if (!set) return [];
      const hasVerdicts = (question: string) =>
        listVerdicts(study, { setId: set.id, question }).some(({ judge }) => judge === name);
      return set.questions.filter(({ id }) => hasVerdicts(id)).map(({ kind }) => kind);
    }),
  );
}

export function modelsAndJudges({ study }: { study: Study }): Topic {
  const [runs, judges] = [listRuns(study).filter(({ replies }) => replies > 0), countVerdictsByJudge(study)];
  const judgedKinds = kindsJudged(study, runs);
  const wasNotRun = (name: string) => !runs.some((run) => run.name === name);
  const models = listContributors(study).flatMap(({ kind, name }) => when(kind === 'model', name));
  const [otherModels, otherJudges] = [
    [...new Set([...models, ...listImportedPlayers(study)])].filter(wasNotRun),
    judges.map(({ name }) => name).filter(wasNotRun),
  ];
  return {
    title: 'Models and judges',
    facts: [
      ...when(runs.length, `Juryroom made ${plural(runs.length, 'run')}, with the settings and prompts below.`),
      ...when(
        runs.some(({ structured }) => structured),
        'Under structured output, the server was asked to hold each reply to a JSON schema (response_format): free reasoning and then one of the answers offered or, in a game, a call of one of the tools offered.',
      ),
      ...when(
        judgedKinds.has('single'),
        `On a single choice, a judge of replies that it ran saw the question, the options and the reply, but neither the item nor the gold. Its {{instructions}} are: “${REPLY_INSTRUCTIONS}”`,
      ),
      ...when(
        judgedKinds.has('text'),
        `On a free-text question, a judge that it ran saw the item, the question, the reference answer and the answer, but not who wrote it. Its {{instructions}} are: “${MARKING_WORDS.instructions.en}”`,
      ),
      ...when(otherModels.length, `The results of ${andList(otherModels)} were not produced by a run in this study.`),
      ...judges.map(
        ({ name, verdicts }) =>
          `The judge ${name} gave ${plural(verdicts, 'verdict')} on free-text replies; a reply with no label of its own is scored by its verdict.`,
      ),
      ...describeSettling(study),
    ],
    tables: runs.length > 0 ? runTables(study, runs) : [],
    missing: [
      ...when(otherModels.length, `the prompts and sampling settings of ${andList(otherModels)}`),
      ...when(otherJudges.length, `the prompt and settings of the judge ${andList(otherJudges)}`),
    ],
  };
}
