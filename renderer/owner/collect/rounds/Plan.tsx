import { useState } from 'react';
import { FLAG_TITLES } from '../../../../shared/people/flags.ts';
import { describeTerms, ExclusionRule, type PlanTerms } from '../../../../shared/plan/locked-plan.ts';
import { plural } from '../../../../shared/text.ts';
import { type InputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { CheckGroup, NumberField, TextField, useFields } from '../../../ui/fields.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { Section } from '../../../ui/layout.tsx';
import { More } from '../../../ui/More.tsx';
import { ResultTableView } from '../../../ui/ResultTableView.tsx';
import { setParams, useParam } from '../../../ui/route.tsx';
import { saveFile } from '../../../ui/save-file.ts';
import { Loaded, Problem } from '../../../ui/states.tsx';
import { RuleChoices } from '../../parts/RuleChoices.tsx';
import './plan.css';

type Sample = Pick<InputOf<typeof owner.draftPlan>, 'sets' | 'answersPerItem'>;

const close = () => setParams({ plan: null });

const Paragraphs = ({ texts }: { texts: readonly string[] }) => texts.map((text) => <p key={text}>{text}</p>);

function PlanForm(props: { terms: PlanTerms; answersBefore: number; isAgain: boolean }) {
  const [typed, field, change] = useFields({ ...props.terms, names: props.terms.models.join('\n'), reason: '' });
  const models = typed.names.split('\n').flatMap((name) => name.trim() || []);
  const terms = { ...typed, models };
  const resize = (changed: number, items: number) =>
    change({ sets: typed.sets.map((set) => (set.setId === changed ? { ...set, items } : set)) });
  const planned = { ...terms, sets: terms.sets.filter(({ items }) => items > 0) };
  return (
    <FormDialog
      title={props.isAgain ? 'Lock the plan again' : 'Lock a plan'}
      submitLabel="Lock this plan"
      canSubmit={planned.sets.length > 0}
      onSubmit={(options) => owner.lockPlan(planned, options)}
      onClose={close}
      wide
    >
      <div className="columns">
        <div className="stack">
          <div className="row fields">
            {typed.sets.map(({ setId, name, items }) => (
              <NumberField
                key={setId}
                label={`Items of ${name}`}
                min={0}
                value={items}
                onChange={(size) => resize(setId, size)}
              />
            ))}
            <NumberField label="Answers on each" min={1} max={1000} {...field('answersPerItem')} />
          </div>
          <TextField
            label="Models to compare with people"
            hint="One on each line, named as in their answers. They need not have answered yet."
            rows={3}
            {...field('names')}
          />
          <CheckGroup
            label="Exclude a rater who is flagged as"
            choices={ExclusionRule.options.map((rule) => [rule, FLAG_TITLES[rule]])}
            {...field('exclude')}
          />
          <TextField label="Hypotheses and notes" rows={3} {...field('note')} />
          <More hint="the majority’s rule, and what counts as equivalent">
            <div className="row fields">
              <RuleChoices {...field('rule')} />
              <NumberField label="Equivalent within (points)" min={0.5} max={100} step="any" {...field('margin')} />
            </div>
          </More>
          {props.isAgain && <TextField label="Why the plan changes" {...field('reason')} />}
        </div>
        <div className="stack tight muted">
          <Paragraphs texts={describeTerms(planned)} />
        </div>
      </div>
      {props.answersBefore > 0 && (
        <p className="notice problem">
          People have given {plural(props.answersBefore, 'answer')} outside a pilot already. The report will say so.
        </p>
      )}
      <p className="muted">A plan cannot be unlocked. You can lock another later, and the report lists what changed.</p>
    </FormDialog>
  );
}

function PlanDialog({ sample, isAgain }: { sample: Sample; isAgain: boolean }) {
  const query = useQuery(owner.draftPlan, sample);
  // The form keeps what is typed in it, so it waits for the draft of this very sample.
  const [draft, setDraft] = useState(query.data);
  if (!draft && query.data && !query.loading) setDraft(query.data);
  if (draft) return <PlanForm {...draft} isAgain={isAgain} />;
  return (
    query.error && (
      <Dialog title="Lock a plan" onClose={close}>
        <Problem>{query.error}</Problem>
      </Dialog>
    )
  );
}

/** The locked plan, or the offer of one. A first plan starts from `sample`, that of the round that is being sized. */
export function Plan({ sample = {} }: { sample?: Sample }) {
  const query = useQuery(owner.describePlan, {});
  const shown = useParam('plan');
  const opener = (plan: string, text: string) => (
    <button type="button" onClick={() => setParams({ plan })}>
      {text}
    </button>
  );
  return (
    <Section title="Plan">
      <Loaded query={query}>
        {(standing) => (
          <div className="plan stack">
            {standing ? (
              <>
                {standing.notice && <p className="notice">{standing.notice}</p>}
                <p>{standing.summary}</p>
                {standing.table.rows.length > 0 && <ResultTableView table={standing.table} />}
              </>
            ) : (
              <p className="muted">
                If you will publish the result, you can fix the sample and the analysis before you see the answers, and
                file that as a preregistration.
              </p>
            )}
            <div className="row">
              {standing && opener('read', 'Read the plan')}
              {standing && (
                <button type="button" onClick={() => saveFile('plan.txt', standing.json.document)}>
                  Save the plan
                </button>
              )}
              {opener('lock', standing ? 'Lock it again' : 'Lock a plan')}
            </div>
            {shown === 'lock' && <PlanDialog sample={standing ? {} : sample} isAgain={standing !== null} />}
            {shown === 'read' && standing && (
              <Dialog title="The locked plan" onClose={close}>
                <Paragraphs texts={standing.json.document.trim().split('\n\n')} />
              </Dialog>
            )}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
