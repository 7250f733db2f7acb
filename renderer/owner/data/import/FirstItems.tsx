import { useState } from 'react';
import { plural } from '../../../../shared/text.ts';
import { useLabelStrings } from '../../../rater/label/strings.ts';
import { Blocks } from '../../../ui/Blocks.tsx';
import { RaterLabel } from '../../../ui/layout.tsx';
import type { FileReport } from './import-store.ts';

type ShownItem = FileReport['items'][number];
type ShownQuestion = ShownItem['questions'][number];
type ShownAnswer = ShownQuestion['answers'][number];

const MOST_OPTIONS_LISTED = 12;

const WITH_NO_LABEL = new Map([
  ['abstained', 'could not tell'],
  ['skipped', 'skipped it'],
]);

function Answerer({ answer: { rater, kind, judged } }: { answer: ShownAnswer }) {
  return (
    <span>
      <RaterLabel name={rater} kind={kind} />
      {judged && ` (${judged.verdict ?? 'no verdict'}, says ${judged.judge})`}
    </span>
  );
}

function QuestionWithAnswers({ question, isNamed }: { question: ShownQuestion; isNamed: boolean }) {
  const { name, prompt, options, gold, answers } = question;
  const t = useLabelStrings();
  const isShort = options.length <= MOST_OPTIONS_LISTED;
  const marked = [...(gold === null ? [] : [gold]), ...answers.flatMap(({ labels }) => labels)];
  const listed = [...new Set([...(isShort ? options : []), ...marked])];
  return (
    <div className="stack tight" role="group" aria-label={`Question ${name}`}>
      <p className="verbatim" dir="auto">
        <strong>{prompt || t('defaultPrompt')}</strong> {isNamed && <span className="tag">{name}</span>}
      </p>
      {!isShort && (
        <p className="caption">
          {question.kind === 'scale' ? `A scale from ${options[0]} to ${options.at(-1)}.` : 'It has many more options.'}
        </p>
      )}
      {listed.length === 0 && question.kind !== 'text' && <p className="caption">It has no options yet.</p>}
      <ul className="shown-options">
        {listed.map((label) => (
          <li key={label}>
            <span className="shown-option verbatim" dir="auto">
              {label}
            </span>{' '}
            <span className="beside">
              {label === gold && <strong className="role">✓ right answer</strong>}
              {answers.map((answer, at) => answer.labels.includes(label) && <Answerer key={at} answer={answer} />)}
            </span>
          </li>
        ))}
      </ul>
      {answers.map(
        (answer, at) =>
          answer.labels.length === 0 && (
            <p key={at} className="caption">
              <Answerer answer={answer} />{' '}
              {WITH_NO_LABEL.get(answer.state) ?? (answer.reply && `wrote “${answer.reply}”`)}
              {answer.state === 'unparsed' && !answer.judged && ', which names no option'}
            </p>
          ),
      )}
    </div>
  );
}

/** A file's first items as a rater would see them, with what a rater would not: the gold and the file's answers. */
export function FirstItems({ items }: { items: readonly ShownItem[] }) {
  const [turned, setTurned] = useState(0);
  const place = turned % items.length;
  const item = items[place];
  return (
    <div className="stack tight first-items" role="group" aria-label="What raters will see">
      <div className="row spread">
        <h3>What raters will see</h3>
        {items.length > 1 && (
          <button type="button" className="link" data-repeatable onClick={() => setTurned(place + 1)}>
            Next item ({place + 1} of {items.length})
          </button>
        )}
      </div>
      {item ? (
        <div className="shown-item stack">
          <div className="shown-text" tabIndex={0} role="group" aria-label="Item text">
            <Blocks blocks={item.blocks} markdown={item.markdown} textNames={item.textNames} />
          </div>
          {item.questions.map((question) => (
            <QuestionWithAnswers key={question.name} question={question} isNamed={item.questions.length > 1} />
          ))}
          <p className="caption">
            This is the item “{item.key}” of the set “{item.set}”.{' '}
            {item.unshownAnswers > 0 && `It has ${plural(item.unshownAnswers, 'more answer')}. `}
            Raters see neither the right answer nor anyone else’s.
            {item.blocks.some(({ kind }) => kind === 'pair') && ' They see “Text A” and “Text B”, with no writers.'}
          </p>
        </div>
      ) : (
        <p className="shown-item muted">The first items appear here once the file can be read.</p>
      )}
    </div>
  );
}
