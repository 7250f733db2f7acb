import type { Importer } from '../import/importer.ts';

export const PANEL_IMPORTERS: readonly Importer[] = [];
