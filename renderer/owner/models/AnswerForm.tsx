import { cardFace } from '../../../shared/cards.ts';
import { writePrompt } from '../../../shared/models/prompt.ts';
import { type AnswerTask, isShuffled, samplesOn, SHUFFLES_IN_A_VOTE } from '../../../shared/models/run.ts';
import { asksPair } from '../../../shared/nouns/pair.ts';
import type { ItemSet } from '../../../shared/nouns/set.ts';
import { seededRandom } from '../../../shared/random.ts';
import { sumOf } from '../../../shared/sums.ts';
import { plural } from '../../../shared/text.ts';
import { owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { CheckField, type Choice, Field, NumberField, SelectField, useFields } from '../../ui/fields.tsx';
import { NothingYet } from '../../ui/states.tsx';
import { type FormProps, PromptField, StartRun, VOTE } from './StartRun.tsx';

function PromptPreview({ set, template, structured }: { set: ItemSet; template: string; structured: boolean }) {
  const item = useQuery(owner.sampleItem, { setId: set.id, offset: 0 }).data;
  const face = item && cardFace(set, item, seededRandom('preview'), false);
  const text =
    face?.questions.map((question) => writePrompt(face, question, template, structured)).join('\n\n⸻\n\n') ?? '';
  return (
    <Field label="As the model gets the first item">
      {(id) => <textarea id={id} rows={12} readOnly value={text} />}
    </Field>
  );
}

export function AnswerForm({ prompts: { presets }, sets }: FormProps) {
  const [task, field] = useFields<AnswerTask>({
    kind: 'answer',
    setId: sets[0]?.id ?? 0,
    prompt: presets[0]!.template,
    samples: 1,
    vote: false,
    items: 'all',
    seed: 1,
  });
  const set = sets.find(({ id }) => id === task.setId);
  if (!set) {
    return (
      <NothingYet title="No items yet" next="Import items">
        A model answers the same items that people do.
      </NothingYet>
    );
  }
  const preset = presets.find(({ template }) => template === task.prompt);
  const choices = presets.map(({ template, title }): Choice<string> => [template, title]);
  const requests = sumOf(
    set.questions,
    (question) => samplesOn(question, task) * (task.vote && isShuffled(question) ? SHUFFLES_IN_A_VOTE : 1),
  );
  const more = (structured: boolean) => (
    <>
      <div className="row fields">
        <SelectField
          label="Items"
          choices={[
            ['all', 'All, starting with those that people got'],
            ['people', 'Only those that people got'],
          ]}
          {...field('items')}
        />
        <NumberField label="Samples an item" min={1} max={1000} {...field('samples')} />
        <NumberField label="Seed" {...field('seed')} />
        <CheckField label={VOTE} {...field('vote')} />
      </div>
      <SelectField
        label="Prompt"
        hint={preset?.description}
        choices={preset ? choices : [...choices, [task.prompt, 'Your own']]}
        {...field('prompt')}
      />
      <div className="columns">
        <PromptField {...field('prompt')} />
        <PromptPreview set={set} template={task.prompt} structured={structured} />
      </div>
    </>
  );
  return (
    <>
      <SelectField
        label="Set"
        choices={sets.map(({ id, name, items }) => [id, `${name} (${plural(items, 'item')})`] as const)}
        {...field('setId')}
      />
      <StartRun task={task} action="Run" more={more} moreHint="prompt, samples">
        This sends{' '}
        {task.items === 'all' ? plural(requests * set.items, 'request') : `${plural(requests, 'request')} an item`}
        {set.questions.some(asksPair) && ', with each pair in both orders'}. You can stop it and go on later.
      </StartRun>
    </>
  );
}
