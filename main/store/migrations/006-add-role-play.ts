import type { Database } from 'better-sqlite3';

export function addRolePlay(_db: Database): void {}
