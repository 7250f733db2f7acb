import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findProxy } from '../../scripts/setup/proxy.js';
import { scratchFolder } from './folders.ts';

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs nginx on loopback, with a certificate made for the occasion, in front of `target`. */
export async function startProxy(port, target) {
  const [{ nginx, openssl }, folder] = [findProxy(), scratchFolder()];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost';
  execFileSync(openssl, [...request.split(' '), '-keyout', 'key.pem', '-out', 'cert.pem'], {
    cwd: folder,
    stdio: 'pipe',
  });
  const ownFolders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http {
      access_log off; ${ownFolders.join(' ')}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        location / { proxy_pass ${target}; proxy_set_header Host $host; proxy_set_header X-Forwarded-For $remote_addr; }
      }
    }`,
  );
  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  // It names its version once it has bound its port.
  await new Promise((resolve, reject) => {
    let said = '';
    child.stderr.on('data', (chunk) => /\[notice\].* nginx\/\d/.test((said += chunk)) && resolve());
    void exited.then(() => reject(new Error(`nginx did not start: ${said}`)));
  });
  return { [Symbol.asyncDispose]: () => (child.kill(), exited) };
}
