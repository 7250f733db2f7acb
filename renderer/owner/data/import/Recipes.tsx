import { useRef } from 'react';
import { z } from 'zod';
import { UserError } from '../../../../shared/errors.ts';
import { stemOf } from '../../../../shared/file-stems.ts';
import { FileSettings, TableSettings } from '../../../../shared/import-settings.ts';
import { flagsOf, type Recipe, recipeOf } from '../../../../shared/recipe.ts';
import { cellValue } from '../../../../shared/tables/table.ts';
import { useAction } from '../../../api/hooks.ts';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { saveFile } from '../../../ui/save-file.ts';
import { Problem } from '../../../ui/states.tsx';
import { describeRecipe } from './role-words.ts';

/** Text for a terminal, ready to copy. */
export function CommandText({ text }: { text: string }) {
  return (
    <div className="command-text">
      <code className="verbatim muted">{text}</code>
      <CopyButton className="link" text={text}>
        Copy
      </CopyButton>
    </div>
  );
}

/** Choices that one press applies. */
export function Suggestion({ title, recipe, onApply }: { title: string; recipe: Recipe; onApply(): void }) {
  return (
    <div className="notice suggestion" role="group" aria-label={title}>
      <div className="stack tight">
        <p>
          <strong>{title}.</strong> {describeRecipe(recipe)}
        </p>
        <CommandText text={flagsOf(recipe)} />
      </div>
      <button type="button" className="primary" onClick={onApply}>
        Read it this way
      </button>
    </div>
  );
}

async function readRecipe(file: File): Promise<FileSettings> {
  const saved = z.looseObject({ command: z.string() }).safeParse(cellValue(await file.text())).data;
  // Another command's `--set` and `--question` mean something else.
  const recipe = saved && (saved.command === 'import' ? FileSettings : TableSettings).safeParse(saved).data;
  if (recipe) return FileSettings.parse(recipe);
  throw new UserError('bad-input', `${file.name} is not a recipe. Choose a file that “Save the recipe” wrote.`);
}

interface RecipeControlsProps {
  name: string;
  settings: FileSettings;
  onChange(settings: FileSettings): void;
}

/** A recipe is every choice made for a file. Its file is the one that `--recipe` takes. */
export function RecipeControls({ name, settings, onChange }: RecipeControlsProps) {
  const input = useRef<HTMLInputElement>(null);
  const reading = useAction();
  const flags = flagsOf(settings);
  const save = () =>
    saveFile(
      `${stemOf(name)}.recipe.json`,
      `${JSON.stringify({ command: 'import', ...recipeOf(settings) }, null, 2)}\n`,
    );
  return (
    <div className="stack tight">
      <p className="caption">A recipe holds these choices, for other files of the same shape.</p>
      {flags !== '' && <CommandText text={flags} />}
      <div className="row">
        <button type="button" disabled={flags === ''} onClick={save}>
          Save the recipe
        </button>
        <button type="button" onClick={() => input.current?.click()}>
          Use a saved recipe
        </button>
        <button
          type="button"
          disabled={flags === ''}
          onClick={() => onChange({ order: undefined, ...FileSettings.parse({}) })}
        >
          Clear my choices
        </button>
        <Problem>{reading.error}</Problem>
      </div>
      <input
        ref={input}
        type="file"
        hidden
        accept=".json"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file)
            reading.run(async () => onChange({ order: undefined, ...(await readRecipe(file)) }), { refresh: false });
          target.value = '';
        }}
      />
    </div>
  );
}
