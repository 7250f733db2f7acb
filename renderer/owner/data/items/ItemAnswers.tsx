import { ABSTAIN_LABEL, type AnswerRow } from '../../../../shared/nouns/answer.ts';
import { pairLabels, wasSwapped } from '../../../../shared/nouns/pair.ts';
import { optionsFor, ownQuestion, promptFor, type Question } from '../../../../shared/nouns/question.ts';
import { cellList } from '../../../../shared/tables/table.ts';
import { compareNaturally } from '../../../../shared/text.ts';
import type { OutputOf, owner } from '../../../api/client.ts';
import { RaterLabel } from '../../../ui/layout.tsx';
import { Table } from '../../../ui/Table.tsx';

export type DescribedItem = OutputOf<typeof owner.describeItem>;
type Answer = DescribedItem['answers'][number];

const KIND_ORDER = { human: 0, simulated: 1, model: 2 };

type Given = Pick<AnswerRow, 'state' | 'value'> & Partial<Pick<Answer, 'verdicts'>>;

function labelOf(question: Question, { state, value, verdicts = [] }: Given): string {
  const verdict = value === null && verdicts.find((each) => each.verdict !== null)?.verdict;
  if (verdict) return `in words, judged ${verdict}`;
  if (state === 'abstained') return ABSTAIN_LABEL;
  if (state !== 'answered') return state === 'cleared' ? 'undone' : state;
  if (value === null) return 'in words, not judged yet';
  return question.kind === 'multiple' ? cellList(value).join('; ') : value;
}

function AnswerCell({ question, answer }: { question: Question; answer: Answer }) {
  const pair = pairLabels(question);
  return (
    <div className="stack tight">
      <span className={answer.value === null ? 'muted' : undefined}>{labelOf(question, answer)}</span>
      {pair && wasSwapped(pair, answer.optionOrder) && <span className="caption">Saw the second text first.</span>}
      {answer.raw !== null && <q className="caption">{answer.raw}</q>}
      {answer.verdicts.map(({ judge, verdict, reasoning }) => (
        <span key={judge} className="caption">
          {judge}: <strong>{verdict ?? 'unparsed'}</strong>. {reasoning}
        </span>
      ))}
      {answer.earlier.length > 0 && (
        <span className="caption">Earlier: {answer.earlier.map((row) => labelOf(question, row)).join(' → ')}</span>
      )}
    </div>
  );
}

/** Beyond this many names in a cell, the rest are counted. */
const MOST_NAMES = 24;

function Names({ answers, outOf }: { answers: Answer[]; outOf?: number }) {
  const names = Array.from(
    Map.groupBy(answers, ({ rater }) => rater.name),
    ([name, { length }]) => (length > 1 ? `${name} (${length}×)` : name),
  );
  if (names.length === 0) return null;
  return (
    <div className="answered-by">
      {outOf !== undefined && (
        <span>
          <progress aria-hidden className="votes" value={answers.length} max={outOf} />{' '}
          <strong>{answers.length}</strong>{' '}
        </span>
      )}
      <span>
        {names.slice(0, MOST_NAMES).join(', ')}
        {names.length > MOST_NAMES && ` and ${names.length - MOST_NAMES} more`}
      </span>
    </div>
  );
}

const KINDS = [
  ['human', 'People'],
  ['simulated', 'Simulated raters'],
  ['model', 'Models'],
] as const;

/** A row for each answer that was on offer or was given, with who gave it. */
function SideBySide({
  item,
  question,
  answers,
}: {
  item: DescribedItem['item'];
  question: Question;
  answers: Answer[];
}) {
  const counted = answers.filter(({ state, isExcluded }) => state !== 'skipped' && !isExcluded);
  const labelsOf = (answer: Answer) =>
    question.kind === 'multiple' && cellList(answer.value).length > 0
      ? cellList(answer.value)
      : [labelOf(question, answer)];
  const { gold } = ownQuestion(item, question.id);
  const given = new Set(counted.flatMap(labelsOf));
  const offered = optionsFor(question, item).filter(
    (step) => question.kind !== 'scale' || given.has(step) || step === gold,
  );
  const labels = [...new Set([...offered, ...given])];
  if (labels.length === 0) return null;
  const columns = KINDS.flatMap(([kind, title]) => {
    const own = counted.filter(({ rater }) => rater.kind === kind);
    const outOf = kind === 'model' || question.kind === 'text' ? undefined : own.length;
    const cell = (label: string) => (
      <Names answers={own.filter((each) => labelsOf(each).includes(label))} outOf={outOf} />
    );
    return own.length > 0 ? [{ title, cell }] : [];
  });
  const labelCell = (label: string) => (
    <span className="verbatim">
      {label} {label === gold && <strong className="tag gold">gold</strong>}
    </span>
  );
  return <Table label="Who answered what" rows={labels} columns={[{ title: 'Answer', cell: labelCell }, ...columns]} />;
}

/** One question of an item: people's and models' answers side by side, and then each in full. */
export function ItemAnswers({ described, question }: { described: DescribedItem; question: Question }) {
  const answers = described.answers
    .filter((answer) => answer.question === question.id)
    .sort(
      (a, b) => KIND_ORDER[a.rater.kind] - KIND_ORDER[b.rater.kind] || compareNaturally(a.rater.name, b.rater.name),
    );
  const ruling = described.rulings.find((each) => each.question === question.id);
  return (
    <div className="stack">
      <h3>{promptFor(question, described.item) || `The question “${question.name}” has no wording yet`}</h3>
      <SideBySide item={described.item} question={question} answers={answers} />
      {ruling && (
        <p className="notice">
          <strong>Your ruling: {ruling.label}.</strong> {ruling.reason}{' '}
          <span className="muted">It enters no human figure.</span>
        </p>
      )}
      {answers.length === 0 ? (
        <p className="muted">Nobody has answered this yet.</p>
      ) : (
        <details open={answers.some(({ isExcluded }) => isExcluded) || undefined}>
          <summary className="caption">Each answer in full, with its reply, time and source</summary>
          <Table
            label="Answers"
            rows={answers}
            columns={[
              {
                title: 'Rater',
                cell: ({ rater, sample, isExcluded }) => (
                  <>
                    <RaterLabel {...rater} /> {sample > 0 && <span className="caption">sample {sample}</span>}
                    {isExcluded && <span className="tag warning">excluded</span>}
                  </>
                ),
              },
              { title: 'Answer', cell: (answer) => <AnswerCell question={question} answer={answer} /> },
              {
                title: 'Time',
                numeric: true,
                cell: ({ activeMs }) => (activeMs === null ? '' : `${(activeMs / 1000).toFixed(1)} s`),
              },
              {
                title: 'From',
                cell: ({ fileName, fileRow, source }) => (
                  <span className="caption">{fileName ? `${fileName}, row ${fileRow}` : source}</span>
                ),
              },
            ]}
          />
        </details>
      )}
    </div>
  );
}
