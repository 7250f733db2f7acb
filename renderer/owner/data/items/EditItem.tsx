import { looksDifferentOn } from '../../../../shared/nouns/item.ts';
import { ownQuestion } from '../../../../shared/nouns/question.ts';
import { owner } from '../../../api/client.ts';
import { CheckField, useFields } from '../../../ui/fields.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { OwnQuestionsFields, rewordedOptions, tidiedOwn } from '../../parts/OwnQuestionFields.tsx';
import { SameField } from '../../parts/SameField.tsx';
import { BlockFields } from './BlockFields.tsx';
import type { DescribedItem } from './ItemAnswers.tsx';

interface EditItemProps {
  described: DescribedItem;
  onSaved(notes: string[]): void;
  onClose(): void;
}

export function EditItem({ described: { item, set, answers, wasSentOut }, onSaved, onClose }: EditItemProps) {
  const [typed, field] = useFields({
    blocks: item.blocks,
    questions: item.questions,
    same: undefined as boolean | undefined,
    everywhere: false,
    sameReference: false,
  });
  const touched = set.questions.filter(({ id }) => ownQuestion(typed, id) !== ownQuestion(item, id));
  const questions = Object.fromEntries(
    touched.map((question) => [question.id, tidiedOwn(question, ownQuestion(typed, question.id), item.questions)]),
  );
  const edited = { blocks: typed.blocks, questions: { ...item.questions, ...questions } };
  const isAnswered = (id: string) => answers.some(({ question }) => question === id);
  const mustAsk = set.questions.some(({ id }) => looksDifferentOn(item, edited, id) && (wasSentOut || isAnswered(id)));
  const reworded = touched.flatMap((question) => rewordedOptions(question, item.questions, questions[question.id]!));
  const offersEverywhere = reworded.length > 0 && !(mustAsk && typed.same === false);
  const changesReference = touched.some(({ id, kind }) => {
    const { gold } = ownQuestion(item, id);
    return kind === 'text' && isAnswered(id) && gold !== null && gold !== questions[id]!.gold;
  });

  async function save() {
    const everywhere = offersEverywhere && typed.everywhere;
    const same = mustAsk ? typed.same : everywhere || undefined;
    onSaved((await owner.editItem({ ...typed, id: item.id, questions, same, everywhere })).notes);
  }
  return (
    <FormDialog title={`Edit “${item.key}”`} wide submitLabel="Save" onSubmit={save} onClose={onClose}>
      {set.origin === null && <BlockFields {...field('blocks')} />}
      <OwnQuestionsFields set={set} stored={item.questions} goldLabel="Gold" hasReference {...field('questions')} />
      {reworded.length > 0 && (
        <p className="muted">{reworded.map(({ from, to }) => `The option “${from}” becomes “${to}”.`).join(' ')}</p>
      )}
      {offersEverywhere && (
        <CheckField label="Correct it on every item of the set that has it" {...field('everywhere')} />
      )}
      {changesReference && (
        <CheckField label="The reference means what it did, so verdicts and marks stand" {...field('sameReference')} />
      )}
      {mustAsk && (
        <SameField
          question="This item has been answered or sent out. Does it still ask the same?"
          yes="It keeps its answers, and the report lists the change."
          no="It is retired with its answers, and the new version becomes an item of its own."
          {...field('same')}
        />
      )}
    </FormDialog>
  );
}
