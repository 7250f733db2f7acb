import { asksPair, pairLabels } from '../../../shared/nouns/pair.ts';
import {
  isContinuous,
  isGradable,
  optionsFor,
  type OwnQuestion,
  ownQuestion,
  type OwnQuestions,
  type Question,
} from '../../../shared/nouns/question.ts';
import { pairOptions } from '../../../shared/respelling.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { cellList } from '../../../shared/tables/table.ts';
import { type Choice, SelectField, TextField } from '../../ui/fields.tsx';
import { OptionsField } from './OptionsField.tsx';

function nameOf(question: Question, option: string): string {
  const labels = pairLabels(question);
  if (!labels) return option;
  return `${option === labels.first ? 'The first text' : option === labels.second ? 'The second text' : 'A tie'} (${option})`;
}

const offeredBy = (question: Question, own: OwnQuestion) => optionsFor(question, { questions: { [question.id]: own } });

/** The options that were reworded between the stored item and what is typed. */
export const rewordedOptions = (question: Question, stored: OwnQuestions, own: OwnQuestion) =>
  pairOptions(optionsFor(question, { questions: stored }), offeredBy(question, own));

/** What was typed, without blank lines or a gold that is not on offer. The gold follows an option that is reworded. */
export function tidiedOwn(question: Question, typed: OwnQuestion, stored: OwnQuestions): OwnQuestion {
  const options = cellList(typed.options);
  const own = { ...typed, prompt: typed.prompt?.trim() || null, options: options.length > 0 ? options : null };
  if (question.kind === 'text') return { ...own, gold: typed.gold?.trim() || null };
  if (isContinuous(question)) return own;
  const gold = rewordedOptions(question, stored, own).find(({ from }) => from === typed.gold)?.to ?? typed.gold;
  return { ...own, gold: offeredBy(question, own).find((option) => option === gold) ?? null };
}

interface Props {
  set: ItemSet;
  value: OwnQuestions;
  /** As they were before any of this was typed. */
  stored: OwnQuestions;
  goldLabel: string;
  /** Whether free text can have a gold, which takes a judge or people to mark against. */
  hasReference?: boolean;
  onChange(value: OwnQuestions): void;
}

/** An item's own wording, options and gold for each of its set's questions. */
export function OwnQuestionsFields({ set, value, stored, goldLabel, hasReference, onChange }: Props) {
  return set.questions.map((question) => {
    const typed = ownQuestion({ questions: value }, question.id);
    const own = tidiedOwn(question, typed, stored);
    // The gold is held by its stored spelling, so that it goes on following its option.
    const asStored = (gold: string | null) =>
      rewordedOptions(question, stored, own).find(({ to }) => to === gold)?.from ?? gold;
    const change = (part: Partial<OwnQuestion>) => onChange({ ...value, [question.id]: { ...typed, ...part } });
    return (
      <fieldset key={question.id} className="stack">
        {set.questions.length > 1 && (
          <legend>
            <h3>{question.name}</h3>
          </legend>
        )}
        <TextField
          label="Question, if not the set’s"
          placeholder={question.prompt}
          value={typed.prompt ?? ''}
          onChange={(prompt) => change({ prompt })}
        />
        {'options' in question && !asksPair(question) && (
          <OptionsField
            label="Options, one a line, if not the set’s"
            placeholder={question.options}
            value={typed.options ?? []}
            onChange={(options) => change({ options })}
          />
        )}
        {isGradable(question) && (
          <SelectField
            label={goldLabel}
            value={own.gold}
            choices={[
              [null, 'None'],
              ...offeredBy(question, own).map((option): Choice<string> => [option, nameOf(question, option)]),
            ]}
            onChange={(gold) => change({ gold: asStored(gold) })}
          />
        )}
        {hasReference && question.kind === 'text' && (
          <TextField
            label={`${goldLabel}: the reference that answers are marked against`}
            rows={2}
            value={typed.gold ?? ''}
            onChange={(gold) => change({ gold })}
          />
        )}
      </fieldset>
    );
  });
}
