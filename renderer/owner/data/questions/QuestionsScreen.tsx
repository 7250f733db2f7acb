import { useEffect, useState } from 'react';
import { asksPair } from '../../../../shared/nouns/pair.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { type ItemSet, lacksOptions } from '../../../../shared/nouns/set.ts';
import { cellList } from '../../../../shared/tables/table.ts';
import { capitalised, formatCount, quoted } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { CheckField, NumberField, SelectField, TextField } from '../../../ui/fields.tsx';
import { Page } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { setParams, useNumberParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { SaveControls } from '../../parts/SaveControls.tsx';
import { offerUndo } from '../../parts/undo.tsx';
import { createDrafts } from '../../parts/unsaved.tsx';
import { RemoveSet, RetiredSets } from './Retiring.tsx';
import { type Rewordings, SameQuestionDialog } from './SameQuestionDialog.tsx';
import { QuestionEditor, QuestionName } from './QuestionEditor.tsx';
import './questions.css';
import { RaterPreview } from './RaterPreview.tsx';

type ListedSet = OutputOf<typeof owner.listSets>[number];

/** While options are being typed, their lines may be blank. */
const tidied = (set: ItemSet): ItemSet => ({
  ...set,
  questions: set.questions.map((question) =>
    'options' in question ? { ...question, options: cellList(question.options) } : question,
  ),
});

function newQuestion({ questions }: ItemSet) {
  let number = questions.length + 1;
  while (questions.some(({ id, name }) => [id, name].includes(`question ${number}`))) number++;
  return choiceQuestion({ id: `question ${number}` });
}

const unsavedEdits = createDrafts<ItemSet>('set');

function SetEditor({ saved }: { saved: ListedSet }) {
  const { id, name: savedName } = saved;
  const [edit, setEdit] = useState(unsavedEdits.get(String(id)));
  const [savedEdit, setSavedEdit] = useState<ItemSet | null>(null);
  useEffect(() => {
    const form = { title: `the questions of ${quoted(savedName)}`, screen: 'questions', params: { set: id } };
    unsavedEdits.set(String(id), edit === savedEdit ? null : edit, form);
  }, [id, savedName, edit, savedEdit]);
  const set = edit ?? saved;
  const metrics = useQuery(owner.listMetrics, {}).data ?? [];
  const sample = useQuery(owner.sampleItem, { setId: id, offset: 0 }).data;
  const holdsPairs = sample?.blocks.some(({ kind }) => kind === 'pair') ?? false;
  const change = (changed: Partial<ItemSet>) => setEdit({ ...set, ...changed });
  const ownHint = (question: string, what: 'wording' | 'options') => {
    const own = saved.byQuestion.find((each) => each.id === question);
    const count = what === 'wording' ? own?.withOwnPrompt : own?.withOwnOptions;
    if (!count) return undefined;
    return `${count === saved.items ? 'All' : formatCount(count)} of the items have their own ${what}, used instead.`;
  };
  function remove(index: number) {
    const question = set.questions[index]!;
    change({ questions: set.questions.toSpliced(index, 1) });
    offerUndo(`The question “${question.name}” is removed.`, () =>
      setEdit((now) => ({
        ...(now ?? set),
        questions: (now ?? set).questions.filter((other) => other.id !== question.id).toSpliced(index, 0, question),
      })),
    );
  }
  const hasNoOptions = lacksOptions(saved, saved);
  const needsConfirming =
    !hasNoOptions &&
    saved.optionsOpen &&
    !saved.questions.every(asksPair) &&
    saved.byQuestion.some((own) => own.withOwnOptions < saved.items);
  const [rewordings, setRewordings] = useState<Rewordings>([]);
  async function askOrSave() {
    const reworded = await owner.listRewordings(tidied(set));
    if (reworded.length > 0) setRewordings(reworded);
    else await save({});
  }
  async function save(same: Record<string, boolean>) {
    await owner.editSet({ ...tidied(set), same });
    // A question that was replaced has a new id, which only the stored set has.
    const isStale = Object.values(same).includes(false);
    if (isStale) setEdit(null);
    setSavedEdit(isStale ? null : edit);
    // The owner may have left the screen meanwhile, and the effect then runs no more.
    if (unsavedEdits.get(String(id)) === edit) unsavedEdits.set(String(id), null);
  }

  return (
    <div className="columns">
      <div className="stack">
        {hasNoOptions && (
          <p className="notice">Write the question and the options that raters choose from, then save.</p>
        )}
        {needsConfirming && (
          <p className="notice">
            Juryroom took the options below from the labels in your files. Add any that are missing, and save. After
            that, an imported label must match one of them.
          </p>
        )}
        {set.questions.map((question, index) => (
          <QuestionEditor
            key={question.id}
            question={question}
            holdsPairs={holdsPairs}
            hints={{ prompt: ownHint(question.id, 'wording'), options: ownHint(question.id, 'options') }}
            onChange={(changed) => change({ questions: set.questions.with(index, changed) })}
            onRemove={set.questions.length > 1 ? () => remove(index) : undefined}
          />
        ))}
        {saved.retiredQuestions
          ?.filter((retired) => set.questions.every((question) => question.id !== retired.id))
          .map((retired) => (
            <p key={retired.id} className="muted">
              “{retired.prompt || retired.name}” is retired. Its answers are in the exports, and in no result.{' '}
              <button type="button" className="link" onClick={() => change({ questions: [...set.questions, retired] })}>
                Ask it again
              </button>
            </p>
          ))}
        <TextField
          label="Instructions"
          rows={3}
          placeholder="Optional. Raters see these beside every item."
          hint="Once a round has begun, a change is a new version of the guidelines, and raters are told."
          value={set.instructions}
          onChange={(instructions) => change({ instructions })}
        />
        <CheckField
          label="Show the items’ text as Markdown, with tables, code and formulas"
          value={set.markdown ?? false}
          onChange={(markdown) => change({ markdown })}
        />
        <More hint="names, scoring, and removing the set">
          <TextField label="Set name" value={set.name} onChange={(name) => change({ name })} />
          {set.questions.length === 1 && (
            <QuestionName question={set.questions[0]!} onChange={(only) => change({ questions: [only] })} />
          )}
          <SelectField
            label="Metric"
            value={set.metric}
            choices={metrics.map(({ id: metric, name }) => [metric, capitalised(name)])}
            hint={metrics.find((metric) => metric.id === set.metric)?.formula}
            onChange={(metric) => change({ metric })}
          />
          <div className="row fields">
            <CheckField
              label="Tell raters what “can’t tell” earns"
              value={set.toldCredit !== null}
              onChange={(told) => change({ toldCredit: told ? 0.75 : null })}
            />
            {set.toldCredit !== null && (
              <NumberField
                label="Its share of a point"
                min={0}
                max={1}
                step={0.01}
                value={set.toldCredit}
                onChange={(toldCredit) => change({ toldCredit })}
              />
            )}
          </div>
          <RemoveSet set={saved} onRemoved={() => unsavedEdits.set(String(id), null)} />
        </More>
        <div className="row save-bar">
          <button type="button" onClick={() => change({ questions: [...set.questions, newQuestion(set)] })}>
            Add a question
          </button>
          <SaveControls
            edit={edit}
            setEdit={(to) => setEdit(to ?? savedEdit)}
            isUnsaved={edit !== savedEdit}
            canSave={needsConfirming}
            save={askOrSave}
          />
        </div>
      </div>
      {rewordings.length > 0 && (
        <SameQuestionDialog rewordings={rewordings} save={save} onClose={() => setRewordings([])} />
      )}
      <RaterPreview set={tidied(set)} itemCount={saved.items} />
    </div>
  );
}

export function QuestionsScreen() {
  const query = useQuery(owner.listSets, {});
  const setId = useNumberParam('set');
  return (
    <Page title="Questions">
      <Loaded query={query}>
        {(allSets) => {
          const sets = allSets.filter(({ origin }) => origin === null);
          const set = sets.find(({ id }) => id === setId) ?? sets[0];
          if (!set) {
            return (
              <NothingYet title="No sets yet" next="Import items">
                Each file of items that you import becomes a set, with its own instructions and questions.
              </NothingYet>
            );
          }
          return (
            <div className="stack">
              {sets.length > 1 && (
                <SelectField
                  label="Set"
                  value={set.id}
                  choices={sets.map(({ id, name }) => [id, name])}
                  onChange={(id) => setParams({ set: id })}
                />
              )}
              <SetEditor key={set.id} saved={set} />
            </div>
          );
        }}
      </Loaded>
      <RetiredSets />
    </Page>
  );
}
