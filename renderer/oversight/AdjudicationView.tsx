import { useState } from 'react';
import { ABSTAIN_LABEL } from '../../shared/nouns/answer.ts';
import { formatCount } from '../../shared/text.ts';
import { type OutputOf, owner } from '../api/client.ts';
import { useAction, useQuery } from '../api/hooks.ts';
import { ItemDetail } from '../items/ItemDetail.tsx';
import { TextField } from '../ui/fields.tsx';
import { useShortcuts } from '../ui/keys.ts';
import { setParams, useNumberParam } from '../ui/route.tsx';
import { type DescribedQuestion, ScopePicker, useScope } from '../ui/ScopePicker.tsx';
import { Empty, Loaded, Problem } from '../ui/states.tsx';

type Queue = OutputOf<typeof owner.adjudicationQueue>;

function RulingForm({ entry, question, onRuled }: { entry: Queue[number]; question: string; onRuled(): void }) {
  const [reason, setReason] = useState(entry.ruling?.reason ?? '');
  const saving = useAction();
  const rule = (label: string | null) =>
    saving.run(() =>
      owner.ruleOnItem({ itemId: entry.id, question, label, reason }).then(() => label !== null && onRuled()),
    );
  const labels = [...entry.options, ABSTAIN_LABEL];
  const keyOf = (place: number) => (place === entry.options.length ? '0' : place < 9 ? String(place + 1) : '');
  useShortcuts(Object.fromEntries(labels.map((label, place) => [keyOf(place), () => rule(label)])));
  return (
    <div className="stack">
      <TextField label="Why (optional)" rows={2} value={reason} onChange={setReason} />
      {labels.map((label, place) => (
        <button
          key={place}
          type="button"
          className="option"
          aria-pressed={entry.ruling?.label === label}
          onClick={() => rule(label)}
        >
          {keyOf(place) && <kbd aria-hidden>{keyOf(place)}</kbd>} {label}
        </button>
      ))}
      {entry.ruling && (
        <button type="button" className="quiet" onClick={() => rule(null)}>
          Take the ruling back
        </button>
      )}
      <Problem>{saving.error}</Problem>
      <p className="caption">
        A ruling stands beside the blind labels. It changes none of them, and never enters the human baseline.
      </p>
    </div>
  );
}

function Adjudication({ queue, question }: { queue: Queue; question: string }) {
  const openId = useNumberParam('item');
  const entry = queue.find(({ id }) => id === openId) ?? queue.find(({ ruling }) => !ruling) ?? queue[0]!;
  const place = queue.indexOf(entry);
  const step = (by: number) => setParams({ item: (queue[place + by] ?? entry).id });
  useShortcuts({ j: () => step(1), k: () => step(-1) });
  return (
    <div className="adjudication">
      <ItemDetail id={entry.id} />
      <div className="stack">
        <p>
          <strong>
            {formatCount(place + 1)} of {formatCount(queue.length)}
          </strong>{' '}
          <span className="tag">{entry.cause}</span>{' '}
          <span className="muted">{formatCount(queue.filter(({ ruling }) => ruling).length)} ruled</span>
        </p>
        <div className="row">
          <button type="button" disabled={place === 0} onClick={() => step(-1)}>
            <kbd aria-hidden>K</kbd> Previous
          </button>
          <button type="button" disabled={place === queue.length - 1} onClick={() => step(1)}>
            <kbd aria-hidden>J</kbd> Next
          </button>
        </div>
        <RulingForm key={entry.id} entry={entry} question={question} onRuled={() => step(1)} />
      </div>
    </div>
  );
}

const NOTHING = (
  <Empty title="Nothing to adjudicate">Items come here when raters tie, split, go against the gold or flag them.</Empty>
);

function QueueOfQuestion({ questions }: { questions: readonly [DescribedQuestion, ...DescribedQuestion[]] }) {
  const { scope } = useScope(questions);
  const query = useQuery(owner.adjudicationQueue, scope);
  return (
    <div className="stack">
      <div className="row fields">
        <ScopePicker questions={questions} />
      </div>
      <Loaded query={query}>
        {(queue) => (queue.length > 0 ? <Adjudication queue={queue} question={scope.question} /> : NOTHING)}
      </Loaded>
    </div>
  );
}

export function AdjudicationView() {
  const query = useQuery(owner.describeQuestions, {});
  return (
    <Loaded query={query}>
      {(questions) => {
        const [first, ...rest] = questions.filter(({ option }) => option === null);
        return first ? <QueueOfQuestion questions={[first, ...rest]} /> : NOTHING;
      }}
    </Loaded>
  );
}
