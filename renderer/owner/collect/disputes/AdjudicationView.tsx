import { useState } from 'react';
import { ABSTAIN_LABEL } from '../../../../shared/nouns/answer.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import { type CallOptions, type InputOf, type OutputOf, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { TextField } from '../../../ui/fields.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { setParams, useNumberParam } from '../../../ui/route.tsx';
import { Empty, Loaded, Problem } from '../../../ui/states.tsx';
import { LoadedItem } from '../../data/items/ItemDetail.tsx';
import { useCounting } from '../../parts/CountingSwitches.tsx';
import { type DescribedQuestion, ScopePicker, useScope } from '../../parts/ScopePicker.tsx';
import { createDrafts } from '../../parts/unsaved.tsx';

type Queue = OutputOf<typeof owner.adjudicationQueue>;

const CAUSES: Record<Queue[number]['cause'], string> = {
  tied: 'The raters tied on this item',
  flagged: 'A rater put a flag on this item',
  'against the gold': 'The majority goes against the gold on this item',
  split: 'The raters are split on this item',
  ruled: 'You have ruled on this item',
};

const unsavedReasons = createDrafts<string>('ruling');

interface RulingFormProps {
  entry: Queue[number];
  question: string;
  /** Another item is on its way, and a press belongs to neither. */
  isLeaving: boolean;
  onRuled(): void;
}

function RulingForm({ entry, question, isLeaving, onRuled }: RulingFormProps) {
  const key = `${entry.id} ${question}`;
  const [typed, setTyped] = useState(unsavedReasons.get(key));
  const reason = typed ?? entry.ruling?.reason ?? '';
  const saving = useAction();
  const savingReason = useAction();

  function changeReason(text: string) {
    setTyped(text);
    unsavedReasons.set(key, text === '' && !entry.ruling ? null : text);
  }

  // Only a reason that was typed is sent: the queue on screen may be older than the stored one.
  async function save(label?: string) {
    const unsaved = unsavedReasons.get(key);
    await owner.ruleOnItem({ itemId: entry.id, question, label, reason: unsaved ?? undefined });
    if (unsavedReasons.get(key) === unsaved) unsavedReasons.set(key, null);
  }

  const rule = (label: string) => void (isLeaving || saving.run(() => save(label).then(onRuled)));
  const saveReason = () => void (entry.ruling && unsavedReasons.get(key) !== null && savingReason.run(() => save()));
  const takeBack = () =>
    saving.run(async () => {
      await owner.ruleOnItem({ itemId: entry.id, question, label: null });
      if (reason) changeReason(reason);
    });
  const labels = [...entry.options, ABSTAIN_LABEL];
  const keyOf = (place: number) => (place === entry.options.length ? '0' : place < 9 ? String(place + 1) : '');
  useShortcuts(Object.fromEntries(labels.map((label, place) => [keyOf(place), () => rule(label)])));
  return (
    <div className="stack">
      <div onBlur={saveReason}>
        <TextField
          label="Why (optional)"
          hint={entry.ruling ? 'Saved when you leave this box.' : 'Saved with the ruling, so write it first.'}
          rows={2}
          value={reason}
          onChange={changeReason}
        />
      </div>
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
        <button type="button" className="quiet" onClick={takeBack}>
          Take the ruling back
        </button>
      )}
      <Problem>{saving.error ?? savingReason.error}</Problem>
      <p className="caption">
        Your ruling is kept beside the raters’ answers. It changes none of them, and is not counted in people’s score.
      </p>
    </div>
  );
}

function Adjudication({ queue, question }: { queue: Queue; question: string }) {
  const openId = useNumberParam('item');
  const entry = queue.find(({ id }) => id === openId) ?? queue.find(({ ruling }) => !ruling) ?? queue[0]!;
  const step = (by: number) => setParams({ item: (queue[queue.indexOf(entry) + by] ?? entry).id });
  useShortcuts({ j: () => step(1), k: () => step(-1) });
  // The form follows the text, so that nothing is ruled on unseen.
  const item = useQuery(owner.describeItem, { id: entry.id });
  const place = queue.findIndex(({ id }) => id === item.data?.item.id);
  const shown = queue[place];
  const alike = queue.filter(({ cause }) => cause === shown?.cause).length;
  return (
    <div className="adjudication">
      <LoadedItem query={item} />
      {shown && (
        <div className="stack">
          <p>
            <strong>
              {formatCount(place + 1)} of {formatCount(queue.length)}
            </strong>
            , <span className="muted">{formatCount(queue.filter(({ ruling }) => ruling).length)} ruled</span>
          </p>
          <p className="cause">
            {CAUSES[shown.cause]}
            {alike > 1 && `, as on ${plural(alike - 1, 'other')}`}. Which answer should stand?
          </p>
          <div className="row">
            <button type="button" data-repeatable disabled={place === 0} onClick={() => step(-1)}>
              <kbd aria-hidden>K</kbd> Previous
            </button>
            <button type="button" data-repeatable disabled={place === queue.length - 1} onClick={() => step(1)}>
              <kbd aria-hidden>J</kbd> Next
            </button>
          </div>
          <RulingForm
            key={`${shown.id} ${question}`}
            entry={shown}
            question={question}
            isLeaving={shown !== entry}
            onRuled={() => step(1)}
          />
        </div>
      )}
    </div>
  );
}

const NOTHING = (
  <Empty title="No item is disputed">
    An item comes here when raters tie or split on it, flag it, or disagree with its gold answer.
  </Empty>
);

/** With its question, since the last queue stays on screen while another question's is fetched. */
const loadQueue = async (scope: InputOf<typeof owner.adjudicationQueue>, options?: CallOptions) => ({
  question: scope.question,
  queue: await owner.adjudicationQueue(scope, options),
});

function QueueOfQuestion({ questions }: { questions: readonly [DescribedQuestion, ...DescribedQuestion[]] }) {
  const { scope } = useScope(questions);
  const query = useQuery(loadQueue, scope);
  return (
    <div className="stack">
      <div className="row fields">
        <ScopePicker questions={questions} />
      </div>
      <Loaded query={query}>{(loaded) => (loaded.queue.length > 0 ? <Adjudication {...loaded} /> : NOTHING)}</Loaded>
    </div>
  );
}

export function AdjudicationView() {
  const query = useQuery(owner.describeQuestions, { withPilot: useCounting().withPilot });
  return (
    <Loaded query={query}>
      {(questions) => {
        const [first, ...rest] = questions.filter(({ kind }) => kind === 'single' || kind === 'scale');
        return first ? <QueueOfQuestion questions={[first, ...rest]} /> : NOTHING;
      }}
    </Loaded>
  );
}
