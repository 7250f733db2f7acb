import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './node.js';
import { findProgram, runStep, say, updatedApt } from './shell.js';

const folder = join(cacheFolder(), 'juryroom', 'nginx');
const unpacked = join(folder, 'usr', 'sbin', 'nginx');

/**
 * The reverse proxy that a public room is tested behind, and what makes its certificate.
 * @returns {{ nginx: string, openssl: string } | undefined}
 */
export function findProxy() {
  const [nginx, openssl] = [existsSync(unpacked) ? unpacked : findProgram('nginx'), findProgram('openssl')];
  return nginx && openssl ? { nginx, openssl } : undefined;
}

/** Debian's package is unpacked and not installed, which would start a web server on port 80 of every network. */
export function ensureProxy() {
  const apt = findProxy() ? undefined : updatedApt('nginx');
  if (apt) {
    if (!findProgram('openssl')) runStep(apt, ['install', '-y', '-qq', '--no-install-recommends', 'openssl']);
    mkdirSync(folder, { recursive: true });
    runStep(apt, ['download', '-qq', '-o', 'APT::Sandbox::User=root', 'nginx'], { cwd: folder });
    for (const name of readdirSync(folder).filter((each) => each.endsWith('.deb')))
      runStep('dpkg-deb', ['--extract', name, '.'], { cwd: folder });
  }
  if (!findProxy()) say('Skipping the test through a reverse proxy: install nginx and openssl to run it.');
}
