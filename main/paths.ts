import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

function findPackageRoot(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('The package root was not found.');
  return findPackageRoot(dirname(folder));
}

const packageRoot = findPackageRoot(import.meta.dirname);

/** A file of the product itself, whether it runs from source, from dist/ or from an installed app. */
export const packagePath = (...parts: string[]): string => join(packageRoot, ...parts);

/** Where preferences and the list of recent studies are kept. */
export function settingsFolder(): string {
  const { JURYROOM_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (JURYROOM_HOME) return JURYROOM_HOME;
  if (process.platform === 'win32' && APPDATA) return join(APPDATA, 'Juryroom');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Juryroom');
  return join(XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'juryroom');
}

/** Where new studies go unless the owner chooses otherwise. */
export function studiesFolder(): string {
  const { JURYROOM_HOME } = process.env;
  return JURYROOM_HOME ? join(JURYROOM_HOME, 'studies') : join(homedir(), 'Juryroom');
}
