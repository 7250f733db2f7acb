import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { withFile } from './connection.ts';
import type { Study } from './study.ts';

const MOST_KEPT = 10;
const NAME = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-(\d\d\.\d{3})Z-(.+)\.jury$/;

export const backupFolderOf = (studyPath: string): string => `${studyPath}.backups`;

export interface Backup {
  path: string;
  madeAt: string;
  /** `routine`, or the format that the study had before an upgrade. */
  occasion: string;
  bytes: number;
}

/** Newest first. Needs no open study, so that one too damaged to open can still be restored. */
export function listBackups(studyPath: string): Backup[] {
  const folder = backupFolderOf(studyPath);
  return (existsSync(folder) ? readdirSync(folder).sort().reverse() : []).flatMap((name) => {
    const [, day, hour, minute, second, occasion] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    return occasion
      ? [{ path, madeAt: `${day}T${hour}:${minute}:${second}Z`, occasion, bytes: statSync(path).size }]
      : [];
  });
}

/** Writes one moment of the study to a new file, which appears whole or not at all. Raters can go on saving meanwhile. */
export function copyStudy(study: Study, to: string): void {
  const draft = `${to}.partial`;
  try {
    study.sql('VACUUM INTO ?').run(draft);
    renameSync(draft, to);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Through SQLite, because the backup may be the study that is open. */
export function copyBackup({ path }: Backup, to: string): void {
  withFile(path, (db) => db.prepare('VACUUM INTO ?').run(to));
}

/** A date in the future comes from a wrong clock, and says nothing of how recent a backup is. */
const pastBackups = (studyPath: string) =>
  listBackups(studyPath).filter(({ madeAt }) => Date.parse(madeAt) <= Date.now());

/** Only routine backups rotate: the one from before an upgrade is the way back to an older Juryroom. */
export function backUp(study: Study, occasion = 'routine'): void {
  const folder = backupFolderOf(study.path);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (name.includes('.partial')) rmSync(join(folder, name), { force: true });
  copyStudy(study, join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${occasion}.jury`));
  const routine = pastBackups(study.path).filter((backup) => backup.occasion === 'routine');
  for (const { path } of routine.slice(MOST_KEPT)) rmSync(path);
}

/** Whether the file has been written since its newest backup. */
export function needsBackup({ path }: Study): boolean {
  const [newest] = pastBackups(path);
  const writtenAt = [path, `${path}-wal`]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => (stats?.size ? stats.mtimeMs : 0));
  return !newest || Math.max(...writtenAt) > Date.parse(newest.madeAt);
}

/** What SQLite's own check finds wrong with the file; nothing, if it is sound. */
export function findDamage(study: Study): string[] {
  return study
    .sql<string>('PRAGMA quick_check(5)')
    .pluck()
    .all()
    .filter((finding) => finding !== 'ok');
}
