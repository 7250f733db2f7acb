import type { Database } from 'better-sqlite3';

export function addPanels(_db: Database): void {}
