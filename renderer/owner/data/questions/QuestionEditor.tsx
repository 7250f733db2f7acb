import { asksPair } from '../../../../shared/nouns/pair.ts';
import { levelOf, type Question } from '../../../../shared/nouns/question.ts';
import { quotedList } from '../../../../shared/text.ts';
import { CheckField, NumberField, SelectField, TextField } from '../../../ui/fields.tsx';
import { OptionsField } from '../../parts/OptionsField.tsx';

function asKind(question: Question, kind: Question['kind']): Question {
  const options = 'options' in question ? question.options : [];
  const steps = options.map(Number).filter(Number.isInteger);
  const range = steps.length > 1 ? { min: Math.min(...steps), max: Math.max(...steps) } : { min: 1, max: 5 };
  return { options, ordered: false, ...range, anchors: '', ...question, kind };
}

interface QuestionEditorProps {
  question: Question;
  holdsPairs: boolean;
  /** How the items' own wording and options bear on this question. */
  hints: { prompt?: string; options?: string };
  onChange(question: Question): void;
  onRemove?(): void;
}

export function QuestionName({ question, onChange }: Pick<QuestionEditorProps, 'question' | 'onChange'>) {
  return (
    <TextField label="Name in tables" value={question.name} onChange={(name) => onChange({ ...question, name })} />
  );
}

type SingleChoice = Extract<Question, { kind: 'single' }>;

function PairFields({ question, onChange }: { question: SingleChoice; onChange(question: Question): void }) {
  const { options, pair = false } = question;
  const [first = 'first', second = 'second', ...ties] = options;
  const withLabels = (labels: string[]) => onChange({ ...question, pair: true, ordered: false, options: labels });
  return (
    <>
      <CheckField
        label="It asks which text wins: give each rater the two in an order of their own"
        value={pair}
        onChange={(on) => (on ? withLabels([first, second, ...ties]) : onChange({ ...question, pair: undefined }))}
      />
      {pair && (
        <>
          <div className="row fields">
            <TextField
              label="Label for the first text"
              value={first}
              onChange={(label) => withLabels([label, second, ...ties])}
            />
            <TextField
              label="Label for the second"
              value={second}
              onChange={(label) => withLabels([first, label, ...ties])}
            />
            <CheckField
              label={ties.length > 0 ? `Offer a tie (${quotedList(ties)})` : 'Offer a tie'}
              value={ties.length > 0}
              onChange={(on) => withLabels([first, second, ...(on ? ['tie'] : [])])}
            />
          </div>
          <p className="caption">
            Results use these labels. Raters see only “Text A” and “Text B”, so no wording should name a text by its
            place.
          </p>
        </>
      )}
    </>
  );
}

export function QuestionEditor({ question, holdsPairs, hints, onChange, onRemove }: QuestionEditorProps) {
  return (
    <fieldset className="stack question-editor" aria-label={`Question ${question.name}`}>
      <TextField
        label="Wording of the question"
        hint={hints.prompt}
        value={question.prompt}
        onChange={(prompt) => onChange({ ...question, prompt })}
      />
      <div className="row fields">
        <SelectField
          label="Kind"
          value={question.kind}
          choices={[
            ['single', 'Single choice'],
            ['multiple', 'Multiple choice'],
            ['scale', 'Scale'],
            ['text', 'Free text'],
          ]}
          onChange={(kind) => onChange(asKind(question, kind))}
        />
        {onRemove && (
          <>
            <QuestionName question={question} onChange={onChange} />
            <button type="button" className="quiet" onClick={onRemove}>
              Remove
            </button>
          </>
        )}
      </div>
      {question.kind === 'single' && (holdsPairs || question.pair) && (
        <PairFields question={question} onChange={onChange} />
      )}
      {(question.kind === 'single' || question.kind === 'multiple') && !asksPair(question) && (
        <>
          <OptionsField
            label="Options, one a line"
            hint={hints.options}
            value={question.options}
            onChange={(options) => onChange({ ...question, options })}
          />
          <CheckField
            label="The options are in order, lowest first: never shuffle them"
            value={question.ordered}
            onChange={(ordered) => onChange({ ...question, ordered })}
          />
        </>
      )}
      {question.kind === 'scale' && (
        <>
          <div className="row fields">
            <NumberField
              label="Lowest"
              min={-100}
              max={100}
              value={question.min}
              onChange={(min) => onChange({ ...question, min })}
            />
            <NumberField
              label="Highest"
              min={-100}
              max={100}
              value={question.max}
              onChange={(max) => onChange({ ...question, max })}
            />
            <SelectField
              label="Level of measurement"
              value={levelOf(question)}
              choices={[
                ['ordinal', 'Ordinal: only the order counts'],
                ['interval', 'Interval: the steps are equal'],
                ['ratio', 'Ratio: 0 means none'],
                ['nominal', 'Nominal: unrelated categories'],
              ]}
              onChange={(level) => onChange({ ...question, level })}
            />
          </div>
          <TextField
            label="What the scores mean"
            rows={2}
            value={question.anchors}
            onChange={(anchors) => onChange({ ...question, anchors })}
          />
        </>
      )}
      <div className="row">
        <CheckField
          label="Offer “can’t tell”"
          value={question.allowAbstain}
          onChange={(allowAbstain) => onChange({ ...question, allowAbstain })}
        />
        {onRemove && (
          <CheckField
            label="Optional"
            value={question.optional}
            onChange={(optional) => onChange({ ...question, optional })}
          />
        )}
      </div>
    </fieldset>
  );
}
