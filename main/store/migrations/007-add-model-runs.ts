import type { Database } from 'better-sqlite3';

export function addModelRuns(_db: Database): void {}
