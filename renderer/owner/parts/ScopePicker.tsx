import { useEffect } from 'react';
import type { Panel } from '../../../shared/nouns/rater.ts';
import type { RaterGroup } from '../../../shared/people/groups.ts';
import type { OutputOf, owner } from '../../api/client.ts';
import { createStudyState } from '../../api/shown-study.ts';
import { type Choice, SelectField } from '../../ui/fields.tsx';
import { setParams, useNumberParam, useParam } from '../../ui/route.tsx';
import { CountingSwitches, useCounting } from './CountingSwitches.tsx';

export type DescribedQuestion = OutputOf<typeof owner.describeQuestions>[number];

const MOST_EXPOSURES_OFFERED = 10;

/** Follows the owner from one screen to the next. Filters do not: not every screen would show that they are on. */
const lastChosenTitle = createStudyState<string | null>(null);

/** Simulated raters fill in no questionnaire. */
const groupsOf = ({ groupings }: DescribedQuestion, panel: Panel): RaterGroup[] =>
  panel === 'human'
    ? groupings.flatMap(({ question, groups }) => groups.map(({ answer }) => ({ question, answer })))
    : [];

const nameOfGroup = ({ question, answer }: RaterGroup) => `${question} ${answer}`;

/** The question, panel and exposure named in the address; else the question last chosen, or the first with most to compare. */
export function useScope(questions: readonly [DescribedQuestion, ...DescribedQuestion[]]) {
  const [title, panelName, exposure] = [useParam('question'), useParam('panel'), useNumberParam('exposure')];
  const chosen = questions.find((each) => each.title === (title ?? lastChosenTitle.getState()));
  useEffect(() => {
    if (!chosen) return;
    lastChosenTitle.setState(chosen.title, true);
    if (title === null) setParams({ question: chosen.title });
  }, [chosen, title]);
  const described =
    chosen ??
    questions.find(({ panels, hasModels }) => panels.length > 0 && hasModels) ??
    questions.find(({ panels }) => panels.length > 0) ??
    questions.find(({ hasModels }) => hasModels) ??
    questions[0];
  const panel = described.panels.find((each) => each === panelName) ?? described.panels[0] ?? 'human';
  const counting = useCounting();
  const [grouping, answer] = [useParam('grouping'), useParam('group')];
  const group = groupsOf(described, panel).find((each) => each.question === grouping && each.answer === answer);
  const { setId, question, option } = described;
  return { described, scope: { setId, question, option, panel, exposure, ...counting, group } };
}

/** Fields for a `row fields` bar, above any result about one question. */
export function ScopePicker({ questions }: { questions: readonly [DescribedQuestion, ...DescribedQuestion[]] }) {
  const { described, scope } = useScope(questions);
  const groups = new Map(groupsOf(described, scope.panel).map((group) => [nameOfGroup(group), group]));
  const exposures = Array.from(
    { length: Math.min(described.highestExposure + 1, MOST_EXPOSURES_OFFERED) },
    (_, times): Choice<number> => [
      times,
      times === 0 ? 'Each person’s first in a cluster' : `After ${times} in the same cluster`,
    ],
  );
  return (
    <>
      {questions.length > 1 && (
        <SelectField
          label="Set"
          value={described.title}
          choices={questions.map(({ title }) => [title, title])}
          onChange={(question) => setParams({ question, panel: null, exposure: null })}
        />
      )}
      {described.panels.length > 1 && (
        <SelectField
          label="Raters"
          value={scope.panel}
          choices={described.panels.map((panel) => [panel, panel === 'human' ? 'People' : 'Simulated raters'])}
          onChange={(panel) => setParams({ panel })}
        />
      )}
      {exposures.length > 1 && (
        <SelectField
          label="Answers counted"
          value={scope.exposure}
          choices={[[null, 'All answers'], ...exposures]}
          onChange={(exposure) => setParams({ exposure })}
        />
      )}
      {groups.size > 0 && (
        <SelectField
          label="Group"
          value={scope.group ? nameOfGroup(scope.group) : ''}
          choices={[['', 'Everyone'], ...groups.keys().map((name): Choice<string> => [name, name])]}
          onChange={(name) => setParams({ grouping: groups.get(name)?.question, group: groups.get(name)?.answer })}
        />
      )}
      <CountingSwitches />
    </>
  );
}
