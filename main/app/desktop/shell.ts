import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../shared/errors.ts';
import { settingsFolder } from '../../store/home-folders.ts';
import type { RunningServer } from '../server/server.ts';
import { filesInArguments } from './arguments.ts';
import { type ElectronApi, WINDOW_OPEN_LINE } from './electron-api.ts';
import { applicationMenu } from './menus.ts';
import { OwnerWindow } from './owner-window.ts';
import { guardSession, silenceSpellchecker } from './session.ts';

type Launch = Pick<NodeJS.Process, 'argv' | 'cwd' | 'platform' | 'defaultApp'>;

/** What a second launch passes to the first. Its `argv` arrives too, but reordered and without its folder. */
const Handover = z.object({ files: z.array(z.string()) });

/** Starts the server and shows it. All that must precede Electron's `ready` is done before this returns. */
export function runShell(electron: ElectronApi, launch: Launch, startServer: () => Promise<RunningServer>): void {
  const { app, dialog, Menu } = electron;
  // The instance lock lives in this folder, so it is set first.
  const profile = join(settingsFolder(), 'window');
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);

  const files = filesInArguments(launch.argv, launch.cwd(), launch.defaultApp);
  if (!app.requestSingleInstanceLock({ files })) {
    app.quit();
    return;
  }

  let server: RunningServer | undefined;
  let window: OwnerWindow | undefined;
  let waitingStudy = files.at(-1);

  function fail(error: unknown): void {
    console.error(messageOf(error));
    dialog.showErrorBox('Juryroom cannot go on', messageOf(error));
    app.exit(1);
  }

  function show(study?: string): void {
    if (window) window.show(study).catch(fail);
    else waitingStudy = study ?? waitingStudy;
  }

  async function start(): Promise<void> {
    server = await startServer();
    guardSession(electron, electron.session.defaultSession, server.origin);
    const openHelp = () => void window?.openHelp().catch(console.error);
    Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(launch.platform, openHelp)));
    window = new OwnerWindow(electron, server);
    await window.show(waitingStudy);
    console.log(WINDOW_OPEN_LINE);
  }

  app.on('session-created', silenceSpellchecker);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    show(path);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => show(Handover.safeParse(data).data?.files.at(-1)));
  app.on('activate', () => show());
  app.on('window-all-closed', () => {
    if (launch.platform !== 'darwin') app.quit();
  });
  // Every answer is already on disk. Closing the study only folds it back into one file.
  app.once('will-quit', (event) => {
    if (!server) return;
    event.preventDefault();
    server.close().then(() => app.exit(0), fail);
  });
  app.whenReady().then(start).catch(fail);
}
