import type { Command } from 'commander';
import { existsSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { Epsilon } from '../../../shared/audit/request.ts';
import { UserError } from '../../../shared/errors.ts';
import { FileSettings, TableSettings } from '../../../shared/import-settings.ts';
import { recipeOf, withChoices } from '../../../shared/recipe.ts';
import { PairSettings } from '../../features/audits/file-pairs.ts';
import { readDocument } from '../../files/document.ts';

/** The flags of `agree` and `audit` that say what is in a file. */
const RatingChoices = z
  .object({ judge: z.array(z.string()), epsilon: Epsilon, multiple: z.boolean(), ...PairSettings.shape })
  .partial();

const RecipeFile = z.strictObject({
  command: z.string().default('import'),
  ...FileSettings.shape,
  ...RatingChoices.shape,
});

async function readRecipe(path: string): Promise<z.infer<typeof RecipeFile>> {
  const { data } = await readDocument({ name: basename(path), path });
  const parsed = RecipeFile.safeParse(data);
  if (parsed.success) return parsed.data;
  const { path: place, message } = parsed.error.issues[0]!;
  const cause = data === undefined ? 'it is not JSON' : [place.join('.'), message].filter(Boolean).join(': ');
  throw new UserError(
    'bad-input',
    `${path} is not a recipe (${cause}). Name a file that --save-recipe wrote, or a new one to save.`,
  );
}

const typedFlags = (command: Command) =>
  Object.fromEntries(Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'));

/** Sets a command's flags from its recipe, if it has one, and fills in the defaults. Flags that were typed come first. */
export async function applyRecipe(command: Command): Promise<void> {
  const { recipe: path, saveRecipe, option, ...typed } = typedFlags(command);
  // Only a recipe is ever written over, so that a slip cannot cost a file of labels.
  if (typeof saveRecipe === 'string' && existsSync(saveRecipe)) await readRecipe(saveRecipe);
  const saved = typeof path === 'string' ? await readRecipe(path) : RecipeFile.parse({});
  // `--set` and `--question` mean one thing to `import` and another to the rest, so only the table's choices carry over.
  const own = saved.command === command.name() ? { ...recipeOf(saved), ...RatingChoices.parse(saved) } : {};
  const chosen = withChoices(
    { ...recipeOf(TableSettings.parse(saved)), ...own },
    { ...typed, ...(option && { options: option }) },
  );
  for (const [name, value] of Object.entries({ ...chosen, ...TableSettings.parse(chosen) }))
    command.setOptionValueWithSource(name, value, 'cli');
}

export function saveRecipe(command: Command): void {
  const flags = typedFlags(command);
  const path: unknown = flags['saveRecipe'];
  if (typeof path !== 'string') return;
  const recipe = { command: command.name(), ...recipeOf(flags), ...RatingChoices.parse(flags) };
  writeFileSync(path, `${JSON.stringify(recipe, null, 2)}\n`);
}
