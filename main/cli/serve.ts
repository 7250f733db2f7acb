import type { Command } from 'commander';
import { z } from 'zod';
import type { RunningServer } from '../server/server.ts';
import { numberParser } from './options.ts';
import { print, warn } from './output.ts';

/** Serves until the process is told to stop, then closes the study so that it is one file again. */
export async function serveUntilStopped(options: { study?: string; port?: number }): Promise<RunningServer> {
  // Loaded here, so that the other commands start without it.
  const { startServer } = await import('../server/server.ts');
  const server = await startServer(options);
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => (stopping ??= server.close().then(() => process.exit(0))));
  }
  print(`Juryroom is at ${server.url}`);
  warn('Press Ctrl+C to stop it.');
  return server;
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve a study on this computer, for a browser')
    .argument('<study>', 'the .jury file')
    .option(
      '--port <n>',
      'port to listen on (default: any free one)',
      numberParser(z.int().min(0).max(65_535), 'a port'),
    )
    .action(async (study: string, { port }: { port?: number }) => {
      await serveUntilStopped({ study, port });
    });
}
