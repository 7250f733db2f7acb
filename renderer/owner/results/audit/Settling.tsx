import { useRef, useState } from 'react';
import { membersOf } from '../../../../shared/analysis/panel-names.ts';
import { Right, type AuditView, type Settlement } from '../../../../shared/audit/request.ts';
import type { Panel } from '../../../../shared/nouns/rater.ts';
import { plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { EnterKey } from '../../../ui/EnterKey.tsx';
import { SelectField, TextField } from '../../../ui/fields.tsx';
import { useShortcuts } from '../../../ui/keys.ts';
import { ActionStatus, Empty, Loaded } from '../../../ui/states.tsx';
import { createDrafts } from '../../parts/unsaved.tsx';
import { CaseView, type ReviewedCase, Stepper } from './CaseView.tsx';
import type { Audit } from './figures.tsx';

interface FormProps {
  shown: ReviewedCase;
  panel: Panel;
  labels: readonly string[];
  view: AuditView;
  onSettled(): void;
}

const unsavedSettlements = createDrafts<Partial<Settlement>>('settlement');

function SettleForm({ shown: { key, settlement, judged, said }, panel, labels, view, onSettled }: FormProps) {
  const draftKey = JSON.stringify([view, key]);
  const [edited, setEdited] = useState(unsavedSettlements.get(draftKey));
  const draft: Partial<Settlement> = edited ?? settlement ?? {};
  function setDraft(changed: Partial<Settlement>) {
    setEdited(changed);
    unsavedSettlements.set(draftKey, changed);
  }
  const { right, reason = '' } = draft;
  const others = labels.filter((each) => each !== judged && each !== said);
  const label = others.find((each) => each === draft.label) ?? null;
  const saving = useAction();
  const send = (given: Settlement | null) =>
    saving.run(async (options) => {
      await owner.settleCase({ ...view, key, settlement: given }, options);
      unsavedSettlements.set(draftKey, null);
      if (given) onSettled();
      else setEdited({ reason });
    });
  const save = () => right && send({ right, label, reason });
  const choose = (chosen: Settlement['right']) => setDraft({ ...draft, right: chosen });
  const choices = useRef<HTMLFieldSetElement>(null);
  // The focus follows the key: left on the link or button that led here, it would take the Enter that is meant to save.
  const chooseByKey = (chosen: Settlement['right']) => () => {
    choose(chosen);
    choices.current?.querySelectorAll('input')[Right.options.indexOf(chosen)]?.focus();
  };
  useShortcuts({ 1: chooseByKey('judge'), 2: chooseByKey('people'), 3: chooseByKey('neither'), Enter: save });
  const names = { judge: view.judge ?? 'The judge', people: `The ${membersOf(panel)}`, neither: 'Neither' };
  return (
    <div className="stack">
      <fieldset ref={choices}>
        <legend className="caption">Who was right?</legend>
        <div className="row">
          {Right.options.map((each, place) => (
            <label key={each} className="check">
              <input type="radio" name="right" checked={right === each} onChange={() => choose(each)} />
              {names[each]} <kbd aria-hidden>{place + 1}</kbd>
            </label>
          ))}
        </div>
      </fieldset>
      {right === 'neither' && others.length > 0 && (
        <SelectField
          label="The right label"
          value={label}
          choices={[[null, 'None fits'], ...others.map((each) => [each, each] as const)]}
          onChange={(chosen) => setDraft({ ...draft, label: chosen })}
        />
      )}
      <TextField label="Why" rows={3} value={reason} onChange={(typed) => setDraft({ ...draft, reason: typed })} />
      <div className="row">
        <button type="button" className="primary" disabled={!right || saving.busy} onClick={save}>
          Save and go on <EnterKey />
        </button>
        {settlement && (
          <>
            <span className="tag">Settled</span>
            <button type="button" className="quiet" disabled={saving.busy} onClick={() => send(null)}>
              Reopen
            </button>
          </>
        )}
      </div>
      <ActionStatus action={saving} />
    </div>
  );
}

type Disagreements = OutputOf<typeof owner.listDisagreements>;

function Queue({
  disputed,
  panel,
  ...form
}: Pick<Disagreements, 'disputed' | 'panel'> & Pick<FormProps, 'labels' | 'view'>) {
  const [wanted, setPlace] = useState(() =>
    Math.max(
      0,
      disputed.findIndex(({ settlement }) => settlement === null),
    ),
  );
  const place = Math.min(wanted, disputed.length - 1);
  const move = (by: number) => setPlace(Math.min(disputed.length - 1, Math.max(0, place + by)));
  useShortcuts({ j: () => move(1), k: () => move(-1) });
  const shown = disputed[place]!;
  const settled = disputed.filter(({ settlement }) => settlement !== null).length;
  return (
    <>
      <div className="row spread">
        <Stepper place={place} count={disputed.length} onChange={setPlace} />
        <span className="muted">
          {settled} of {plural(disputed.length, 'disagreement')} settled. <kbd>J</kbd> and <kbd>K</kbd> move.
        </span>
      </div>
      <CaseView shown={shown} panel={panel}>
        <SettleForm key={shown.key} {...form} shown={shown} panel={panel} onSettled={() => move(1)} />
      </CaseView>
    </>
  );
}

export function Settling({ audit, view }: { audit: Audit; view: AuditView }) {
  const labels = audit.dimensions.find(({ id }) => id === view.dimension)?.labels ?? [];
  return (
    <Loaded query={useQuery(owner.listDisagreements, view)}>
      {({ disputed, panel }) =>
        disputed.length > 0 ? (
          <div className="stack">
            <p className="muted">Record who was right. That changes no label and no figure.</p>
            <Queue disputed={disputed} panel={panel} labels={labels} view={view} />
          </div>
        ) : (
          <Empty title="Nothing to settle">
            Cases come here once the raters have labelled them differently from the judge.
          </Empty>
        )
      }
    </Loaded>
  );
}
