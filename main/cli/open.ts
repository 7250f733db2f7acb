import type { Command } from 'commander';
import { serveUntilStopped } from './serve.ts';

export function addOpenCommand(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the app (the default command)')
    .argument('[study]', 'a .jury file')
    .action(async (study: string | undefined) => {
      await serveUntilStopped({ study });
    });
}
