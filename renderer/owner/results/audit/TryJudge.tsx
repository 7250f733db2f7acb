import { useState } from 'react';
import { ExportFormat } from '../../../../shared/export-kinds.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import type { AnswerTask } from '../../../../shared/models/run.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import { type CallOptions, download, owner, upload } from '../../../api/client.ts';
import { useAction } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Field, SelectField, TextField } from '../../../ui/fields.tsx';
import { ActionStatus } from '../../../ui/states.tsx';
import { BackgroundJobs } from '../../models/BackgroundJobs.tsx';
import { PromptField, StartRun } from '../../models/StartRun.tsx';
import type { Audit } from './figures.tsx';

function RunJudge({ audit: { setId, tried } }: { audit: Audit }) {
  const [prompt, setPrompt] = useState(DEFAULT_TEMPLATE);
  const task: AnswerTask = { kind: 'answer', setId, prompt, samples: 1, vote: false, items: 'people', seed: 1 };
  return (
    <>
      <StartRun
        task={task}
        action="Judge these cases"
        more={<PromptField value={prompt} onChange={setPrompt} />}
        moreHint="prompt"
        judgeName={(model) => `${model} (try ${tried.length + 1})`}
      >
        It gets only this audit’s cases, and is asked what the raters were.
      </StartRun>
      <BackgroundJobs prefix="run/" />
    </>
  );
}

function ImportVerdicts({ audit: { id, judges, tried } }: { audit: Audit }) {
  const [format, setFormat] = useState<ExportFormat>('csv');
  const [typed, setTyped] = useState<string | null>(null);
  const [added, setAdded] = useState('');
  const name = typed ?? `${judges[0]} (try ${tried.length + 1})`;
  const save = (whole: boolean) => (options: CallOptions) =>
    owner.prepareRegressionSet({ id, whole, format }, options).then(download);
  const adding = useAction();
  const add = (file: File) =>
    adding.run(async (options) => {
      setAdded('');
      const { verdicts, unparsed } = await owner.addJudgeVersion(
        { id, name, upload: await upload(file, options.signal) },
        options,
      );
      setAdded(
        `Added ${plural(verdicts, 'verdict')} by ${name}${unparsed > 0 ? `, ${formatCount(unparsed)} of them unparsed` : ''}.`,
      );
      setTyped(null);
    });
  return (
    <>
      <p className="muted">
        Save the cases, run the judge on their text, and give the file back with a “verdict” column and, if you like,
        “reasoning”. For pairs, “swapped” holds its verdicts in the other order, each naming the winner by its original
        place. The file holds the raters’ labels too, so keep those from the judge.
      </p>
      <div className="row fields">
        <SelectField
          label="Format"
          value={format}
          choices={ExportFormat.options.map((each) => [each, each.toUpperCase()])}
          onChange={setFormat}
        />
        <ActionButton run={save(true)}>Save the cases</ActionButton>
        <ActionButton className="quiet" run={save(false)}>
          Save only those you settled
        </ActionButton>
      </div>
      <div className="row fields">
        <TextField label="Its name" value={name} onChange={setTyped} />
        <Field label="Its verdicts">
          {(fieldId) => (
            <input
              id={fieldId}
              type="file"
              disabled={adding.busy}
              onChange={({ target }) => {
                if (target.files?.[0]) add(target.files[0]);
                target.value = '';
              }}
            />
          )}
        </Field>
      </div>
      <ActionStatus action={adding} />
      {added && <p role="status">{added}</p>}
    </>
  );
}

export function TryJudge({ audit }: { audit: Audit }) {
  const [isRun, setRun] = useState(true);
  return (
    <>
      <p>
        It joins the table above, and nobody labels anything again. A prompt that you tune on these labels is flattered
        by them, so confirm the one that you choose on a new audit.
      </p>
      <SelectField
        label="Get its verdicts"
        value={isRun}
        choices={[
          [true, 'By running a model here'],
          [false, 'From a file'],
        ]}
        onChange={setRun}
      />
      {isRun ? <RunJudge audit={audit} /> : <ImportVerdicts audit={audit} />}
    </>
  );
}
