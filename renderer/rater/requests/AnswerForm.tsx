import { type FormEvent, useId, useState } from 'react';
import { type Draft, type Fault, readDraft } from '../../../shared/endpoint/draft.ts';
import { Move } from '../../../shared/play/episode.ts';
import { TextField } from '../../ui/fields.tsx';
import { Problem } from '../../ui/states.tsx';
import { type RequestQuestion, sendAnswer } from './request-store.ts';
import { ShapeControl } from './ShapeControl.tsx';
import { useStrings } from './strings.ts';

interface AnswerFormProps {
  question: RequestQuestion;
  active: boolean;
  problem: string | null;
}

/** One way to answer for each tool, and one in text where that is allowed. What is typed under each is kept. */
export function AnswerForm({ question: { tools, takesText, replyForm }, active, problem }: AnswerFormProps) {
  const t = useStrings();
  const group = useId();
  const ways = [
    ...(takesText ? [{ tool: null, title: t('inText'), description: '', form: replyForm }] : []),
    ...tools.map(({ name, ...tool }) => ({ tool: name, title: name, ...tool })),
  ];
  const [chosen, setChosen] = useState(0);
  const [drafts, setDrafts] = useState<ReadonlyMap<number, Draft>>(new Map());
  const [faults, setFaults] = useState<Fault[]>([]);
  const { tool, form } = ways[chosen]!;
  const draft = drafts.get(chosen) ?? '';
  const text = typeof draft === 'string' ? draft : '';
  const setDraft = (typed: Draft) => setDrafts(new Map(drafts).set(chosen, typed));

  function choose(index: number) {
    setChosen(index);
    setFaults([]);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!form) return void sendAnswer({ text });
    const { value, faults: found } = readDraft(form, draft, t('reply'));
    const args = Move.shape.args.safeParse(value).data;
    if (found.length === 0 && tool !== null && !args) found.push({ field: t('reply'), cause: 'notJson' });
    setFaults(found);
    if (found.length > 0) return;
    void sendAnswer(tool !== null && args ? { move: { tool, args } } : { text: JSON.stringify(value) });
  }

  return (
    <form onSubmit={submit}>
      <fieldset className="stack" disabled={!active} aria-label={t('yourAnswer')}>
        {tools.length > 0 && (
          <fieldset className="stack tight">
            <legend className="caption">{t('how')}</legend>
            {ways.map(({ title, description }, index) => (
              <label key={index} className="request-way">
                <input type="radio" name={group} checked={index === chosen} onChange={() => choose(index)} />
                <span>
                  <strong>{title}</strong> <span className="muted">{description}</span>
                </span>
              </label>
            ))}
          </fieldset>
        )}
        {form ? (
          <ShapeControl key={chosen} whole label={t('reply')} shape={form} draft={draft} onChange={setDraft} />
        ) : (
          <TextField label={t('reply')} rows={8} value={text} onChange={setDraft} />
        )}
        <Problem>{faults.map(({ cause, field }) => t(cause, { field })).join('\n') || problem}</Problem>
        <div className="row">
          <button type="submit" className={form || text.trim() ? 'primary' : undefined}>
            {t(form || text.trim() ? 'send' : 'sendEmpty')}
          </button>
        </div>
      </fieldset>
    </form>
  );
}
