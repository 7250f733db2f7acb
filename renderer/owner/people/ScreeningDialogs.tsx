import { useState } from 'react';
import { type Block, plainText } from '../../../shared/nouns/item.ts';
import { asksPair, pairTexts } from '../../../shared/nouns/pair.ts';
import { mapQuestions, ownQuestion } from '../../../shared/nouns/question.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import type { ScreeningItem, ScreeningRole } from '../../../shared/people/protocol.ts';
import { lineOf } from '../../../shared/tables/events.ts';
import { owner } from '../../api/client.ts';
import { CheckField, NumberField, SelectField, TextField, useFields } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Term } from '../../ui/Term.tsx';
import { OwnQuestionsFields, tidiedOwn } from '../parts/OwnQuestionFields.tsx';
import { linesOf } from './protocol-draft.ts';

interface DialogProps {
  role: ScreeningRole;
  sets: [ItemSet, ...ItemSet[]];
  onClose(): void;
}

const NOUNS: Record<ScreeningRole, string> = {
  practice: 'Practice item',
  qualification: 'Qualification item',
  check: 'Attention check',
};

const choicesOf = (sets: readonly ItemSet[]) => sets.map(({ id, name }) => [id, name] as const);

export function BorrowDialog({ role, sets, onClose }: DialogProps) {
  const [request, field] = useFields({ role, setId: sets[0].id, count: 3 });
  const take = () => owner.borrowScreeningItems(request);
  return (
    <FormDialog title={`${NOUNS[role]}s from a set`} submitLabel="Take them" onSubmit={take} onClose={onClose}>
      <p className="muted">
        This copies items that have a <Term>gold</Term> answer, at random. No round will use them or others of their{' '}
        <Term>family</Term>, so do it before you start one. Read them afterwards, because a hard item makes an unfair
        test.
      </p>
      <div className="row fields">
        <SelectField label="Set" choices={choicesOf(sets)} {...field('setId')} />
        <NumberField label="How many" min={1} max={200} {...field('count')} />
      </div>
    </FormDialog>
  );
}

function blocksOf(text: string, isTranscript: boolean): Block[] {
  if (text.trim() === '') return [];
  return [isTranscript ? { kind: 'transcript', lines: linesOf(text).map(lineOf) } : { kind: 'prose', text }];
}

export function ScreeningDialog({ role, sets, item, onClose }: DialogProps & { item: ScreeningItem | null }) {
  const storedPair = item?.blocks.filter(({ kind }) => kind === 'pair') ?? [];
  const storedText = item?.blocks.filter(({ kind }) => kind !== 'pair') ?? [];
  const [first, second] = pairTexts(storedPair) ?? ['', ''];
  const [before] = useState({
    first,
    second,
    setId: item?.setId ?? sets[0].id,
    text: plainText(storedText),
    isTranscript: item?.blocks.some(({ kind }) => kind === 'transcript') ?? false,
    questions: item?.questions ?? {},
    explanation: item?.explanation ?? '',
  });
  const [draft, field] = useFields(before);
  const set = sets.find(({ id }) => id === draft.setId) ?? sets[0];
  const isPair = storedPair.length > 0 || set.questions.some(asksPair);

  function save() {
    const { setId, text, isTranscript, explanation } = draft;
    // A copied item keeps its scenes and headings unless its text is changed.
    const isSameText = text === before.text && isTranscript === before.isTranscript;
    const isSamePair = draft.first === before.first && draft.second === before.second;
    const pair: Block[] = isSamePair || !isPair ? storedPair : [{ kind: 'pair', texts: [draft.first, draft.second] }];
    const blocks = [...(isSameText ? storedText : blocksOf(text, isTranscript)), ...pair];
    const questions = mapQuestions(set, (question) =>
      tidiedOwn(question, ownQuestion(draft, question.id), before.questions),
    );
    return owner.saveScreeningItem({ id: item?.id, role, setId, blocks, questions, explanation });
  }

  return (
    <FormDialog title={NOUNS[role]} wide submitLabel="Save" onSubmit={save} onClose={onClose}>
      {!item && sets.length > 1 && (
        <SelectField label="Asked like the items of" choices={choicesOf(sets)} {...field('setId')} />
      )}
      <TextField label="Text" rows={isPair ? 3 : 7} {...field('text')} />
      <CheckField label="Show it as a transcript, from lines of “Name: words”" {...field('isTranscript')} />
      {isPair && (
        <>
          <div className="columns">
            <TextField label="First text" rows={5} {...field('first')} />
            <TextField label="Second text" rows={5} {...field('second')} />
          </div>
          <p className="caption">
            Raters get the two in either order.
            {role === 'practice' && ' With an explanation, the first is always “Text A”.'}
          </p>
        </>
      )}
      <OwnQuestionsFields set={set} stored={before.questions} goldLabel="Right answer" {...field('questions')} />
      {role === 'practice' && <TextField label="Explanation" rows={2} {...field('explanation')} />}
    </FormDialog>
  );
}
