import { JoinTerms, type Site } from '../../../../shared/people/join-link.ts';
import { owner } from '../../../api/client.ts';
import {
  type Choice,
  NullableNumberField,
  NumberField,
  SelectField,
  TextField,
  useFields,
} from '../../../ui/fields.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';

const SITES: Choice<Site>[] = [
  ['anywhere', 'Anywhere'],
  ['prolific', 'Prolific'],
  ['mturk', 'MTurk, as an external question'],
  ['sona', 'SONA'],
];

const RETURN_HINTS: Record<Site, string> = {
  anywhere: 'Leave it empty to show a completion code. {id} and {code} are filled in.',
  prolific: 'Paste the completion address that Prolific gives you.',
  mturk: 'Leave it empty: the last page submits the HIT.',
  sona: 'Paste the client-side completion URL as SONA shows it. Its XXXX is filled in.',
};

export function JoinTermsDialog({ roundId, terms, onClose }: { roundId: number; terms?: JoinTerms; onClose(): void }) {
  const [values, field, change] = useFields(terms ?? JoinTerms.parse({}));
  return (
    <FormDialog
      title={`Join link of round ${roundId}`}
      submitLabel="Save"
      onSubmit={() => owner.setJoinTerms({ roundId, terms: values })}
      onClose={onClose}
    >
      <SelectField label="People come from" choices={SITES} {...field('site')} />
      <div className="row fields">
        <NumberField label="Items for each person" min={1} {...field('share')} />
        <NumberField label="Idle minutes before their items go to others" min={1} {...field('idleMinutes')} />
      </div>
      <NullableNumberField
        checkLabel="Limit how many people take part"
        label="Places"
        min={1}
        initial={100}
        {...field('places')}
      />
      <TextField
        label="Return address"
        hint={RETURN_HINTS[values.site]}
        value={values.returnUrl ?? ''}
        onChange={(text) => change({ returnUrl: text.trim() === '' ? null : text })}
      />
    </FormDialog>
  );
}
