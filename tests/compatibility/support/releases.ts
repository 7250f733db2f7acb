import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const RELEASES = join(import.meta.dirname, '..', 'releases');

/** Oldest first. */
export const VERSIONS = readdirSync(RELEASES).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

export const versionsBefore = (version) => VERSIONS.slice(0, VERSIONS.indexOf(version));

export const inRelease = (version, ...parts) => join(RELEASES, version, ...parts);
