import type { Database } from 'better-sqlite3';

export function addAudits(_db: Database): void {}
