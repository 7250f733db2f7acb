import { useState } from 'react';
import { TextField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';

interface RetireDialogProps {
  name: string;
  retire(reason: string): Promise<unknown>;
  onClose(): void;
}

export function RetireDialog({ name, retire, onClose }: RetireDialogProps) {
  const [reason, setReason] = useState('');
  return (
    <FormDialog title={`Retire “${name}”`} submitLabel="Retire it" onSubmit={() => retire(reason)} onClose={onClose}>
      <p className="muted">
        Nobody will be given it, and it leaves every result, for people and models alike. Its answers stay in the study
        and its exports, with any from packets that are still out. You can bring it back.
      </p>
      <TextField label="Why" hint="Optional. The report lists it." value={reason} onChange={setReason} />
    </FormDialog>
  );
}
