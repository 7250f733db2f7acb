import { type Command, InvalidArgumentError } from 'commander';
import { setFlagsFromString } from 'node:v8';
import { z } from 'zod';
import { PublicUrl } from '../../../shared/people/public-url.ts';
import { joinPath } from '../../features/joining/procedures.ts';
import { listLinks } from '../../features/people/links.ts';
import { forgetPin } from '../../features/people/pin.ts';
import { listJoinLinks } from '../../store/participants.ts';
import { withStudy } from '../../store/study-file.ts';
import type { RoomPlace } from '../server/room.ts';
import type { RunningServer } from '../server/server.ts';
import { numberParser, textParser } from './options.ts';
import { formatTable, print, warn } from './output.ts';

function printLinks({ room, workspace }: RunningServer): void {
  const { study } = workspace.require();
  const links = listLinks(study).flatMap(({ name, path }) => (path ? [[name, `${room.origins[0]}${path}`]] : []));
  print(`The room is open at ${room.origins.join(' and ')}. QR codes are in the app, under Collect, Rounds, Room.`);
  if (room.proxyTarget) print(`Point your proxy or tunnel at ${room.proxyTarget}, which serves raters alone.`);
  for (const link of listJoinLinks(study).filter(({ terms, isRoundOpen }) => terms.isOpen && isRoundOpen)) {
    print(`The join link of round ${link.roundId} is ${room.origins[0]}${joinPath(link)}`);
  }
  if (links.length > 0) print(formatTable(['rater', 'link'], links, 2));
}

/** V8 sizes its heaps for the whole machine's memory, and the server runs for hours on a laptop. */
function spareMemory(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=12');
}

/** Serves until the process is told to stop, then closes the study so that it is one file again. */
export async function serveUntilStopped({
  room,
  ...options
}: {
  study?: string;
  port?: number;
  room?: RoomPlace;
}): Promise<RunningServer> {
  spareMemory();
  // Loaded here, so that the other commands start without it.
  const { startServer } = await import('../server/server.ts');
  const server = await startServer(options);
  if (room) {
    await server.room.open(room).catch(async (error: unknown) => {
      await server.close();
      throw error;
    });
  }
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => (stopping ??= server.close().then(() => process.exit(0))));
  }
  print(`Juryroom is at ${server.url}`);
  if (room) printLinks(server);
  warn('Press Ctrl+C to stop it.');
  return server;
}

function parseAddress(text: string): string {
  if (!z.ipv4().safeParse(text).success) throw new InvalidArgumentError('Expected an IPv4 address of this computer.');
  return text;
}

interface Flags {
  port?: number;
  lan?: boolean;
  lanAddress?: string;
  lanPort?: number;
  publicUrl?: string;
  forgetPin?: boolean;
}

/** Behind a proxy, a lone `--port` is the room's: the port that someone points a proxy at must never be the owner's. */
function placesOf({ port, lan, lanAddress, lanPort, publicUrl }: Flags): { port?: number; room?: RoomPlace } {
  if (!lan && lanAddress === undefined && publicUrl === undefined) return { port };
  const address = lanAddress ?? (lan ? '0.0.0.0' : '127.0.0.1');
  if (publicUrl !== undefined && lanPort === undefined) return { room: { address, port, publicUrl } };
  return { port, room: { address, port: lanPort, publicUrl } };
}

async function serve(study: string, flags: Flags, command: Command): Promise<void> {
  const places = placesOf(flags);
  if (flags.lanPort !== undefined && !places.room) command.error('error: --lan-port needs --lan or --lan-address.');
  if (flags.forgetPin) {
    await withStudy(study, forgetPin);
    warn('The study has no PIN now, and no rater has the computer.');
  }
  await serveUntilStopped({ study, ...places });
}

export function addServeCommand(program: Command): void {
  const parsePort = numberParser(z.int().min(0).max(65_535), 'a port');
  program
    .command('serve')
    .description('open a study for a browser on this computer, and print its address')
    .argument('<study>', 'the .jury file')
    .option('--port <n>', 'port to listen on (default: any free one)', parsePort)
    .option('--lan', 'also open a room: people on any of your networks can then take part, each by a link of their own')
    .option('--lan-address <address>', 'open the room on this address alone', parseAddress)
    .option('--lan-port <n>', 'port of the room (default: the one it had last, or any free one)', parsePort)
    .option(
      '--public-url <url>',
      'open a room behind your own HTTPS proxy or tunnel, which has this address; --port is then the port to point it at',
      textParser(PublicUrl),
    )
    .option('--forget-pin', 'remove the PIN, and take the computer back from a rater')
    .action(serve);
}
