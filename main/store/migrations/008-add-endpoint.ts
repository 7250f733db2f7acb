import type { Database } from 'better-sqlite3';

export function addEndpoint(_db: Database): void {}
