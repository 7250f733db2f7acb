import type { Database } from 'better-sqlite3';

export function addPlay(_db: Database): void {}
