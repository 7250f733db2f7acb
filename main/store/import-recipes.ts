import { FileSettings } from '../../shared/import-settings.ts';
import { type Recipe, recipeOf } from '../../shared/recipe.ts';
import { foldName } from '../../shared/tables/columns.ts';
import { sha256 } from './digest.ts';
import type { Study } from './study.ts';

export interface StoredRecipe {
  importId: number;
  file: string;
  /** Null where the file was not read as a table. */
  columnsDigest: string | null;
  recipe: Recipe;
}

/** The same for the same columns in any order. A digest, as a header may be a person's name. */
export const digestOfColumns = (columns: readonly string[]): string =>
  sha256(JSON.stringify(columns.map(foldName).sort()));

export function keepRecipe(study: Study, fileId: number, recipe: Recipe, columns: readonly string[]): void {
  const update = study.sql('UPDATE import_file SET recipe = ?, columns_digest = ? WHERE id = ?');
  update.run(JSON.stringify(recipe), columns.length > 0 ? digestOfColumns(columns) : null, fileId);
}

/** The latest first. */
export function listRecipes(study: Study): StoredRecipe[] {
  const select = study.sql<Omit<StoredRecipe, 'recipe'> & { recipe: string }>(`
    SELECT import_id AS importId, name AS file, columns_digest AS columnsDigest, recipe FROM import_file
    WHERE recipe IS NOT NULL AND id NOT IN unpublished_file ORDER BY id DESC`);
  return select.all().map((row) => ({ ...row, recipe: recipeOf(FileSettings.parse(JSON.parse(row.recipe))) }));
}
