import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { filesInArguments } from '../../../main/app/desktop/arguments.ts';
import { WINDOW_OPEN_LINE } from '../../../main/app/desktop/electron-api.ts';
import { applicationMenu, contextMenu } from '../../../main/app/desktop/menus.ts';
import { runShell } from '../../../main/app/desktop/shell.ts';
import { startServer } from '../../../main/app/server/server.ts';
import { deskRater } from '../../../main/store/settings.ts';
import { fakeElectron, isPrevented } from '../../support/fake-electron.ts';
import { scratchFile } from '../../support/folders.ts';
import { addRater, newStudy } from '../../support/study.ts';

const launchWith = (fields) => ({
  argv: ['juryroom'],
  cwd: () => '.',
  platform: 'linux',
  defaultApp: false,
  ...fields,
});
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

function studyFile() {
  const study = newStudy();
  study.close();
  return study.path;
}

/** The shell on a fake Electron and the real server, with its window open. */
async function startShell(launch = {}, beforeReady = () => {}) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const electron = fakeElectron();
  const server = await startServer();
  onTestFinished(() => (log.mockRestore(), server.close()));
  runShell(electron, launchWith(launch), async () => server);
  beforeReady(electron);
  electron.becomeReady();
  await eventually(() => expect(log).toHaveBeenCalledWith(WINDOW_OPEN_LINE));
  const openPath = () => server.workspace.current?.study.path;
  const launchAgain = (...files) => electron.app.emit('second-instance', {}, [], '', { files });
  return { ...electron, server, window: electron.windows[0], openPath, launchAgain };
}

test('files are found among switches, as paths or file addresses', () => {
  const [folder, other] = [resolve('/data'), resolve('/else where/é.jury')];
  const argv = ['electron', '--inspect=0', '.', 'a.jury', pathToFileURL(other).href, 'file:///%2F', '--no-sandbox'];
  expect(filesInArguments(argv, folder, true)).toEqual([resolve('/data/a.jury'), other]);
  expect(filesInArguments(['juryroom', 'a.jury'], folder, false)).toEqual([resolve('/data/a.jury')]);
});

test('the menus keep copy and paste', () => {
  const roles = (entries) => entries.map(({ role }) => role);
  expect(roles(applicationMenu('darwin')).slice(0, 3)).toEqual(['appMenu', 'fileMenu', 'editMenu']);
  expect(roles(applicationMenu('win32')).slice(0, 2)).toEqual(['fileMenu', 'editMenu']);
  expect(roles(contextMenu({ isEditable: true, editFlags: {} }))).toContain('paste');
  expect(roles(contextMenu({ isEditable: false, selectionText: 'words' }))).toEqual(['copy']);
  expect(contextMenu({ isEditable: false, selectionText: '' })).toEqual([]);
});

test('the Help menu asks the window’s page to open Help', async () => {
  const { Menu, window } = await startShell();
  const [{ entries }] = Menu.setApplicationMenu.mock.lastCall;
  entries.find(({ role }) => role === 'help').submenu[0].click();
  const { executeJavaScript } = window.webContents;
  await eventually(() => expect(executeJavaScript).toHaveBeenCalledWith("dispatchEvent(new Event('open-help'))"));
});

describe('starting and stopping', () => {
  test('a second launch hands over absolute paths and does nothing more', () => {
    const electron = fakeElectron({ hasLock: false });
    runShell(electron, launchWith({ argv: ['juryroom', 'a.jury'] }), startServer);
    expect(electron.app.setPath).toHaveBeenCalledBefore(electron.app.requestSingleInstanceLock);
    expect(electron.app.requestSingleInstanceLock).toHaveBeenCalledWith({ files: [resolve('a.jury')] });
    expect(electron.app.quit).toHaveBeenCalled();
    expect(electron.app.whenReady).not.toHaveBeenCalled();
  });

  test('the window waits for no event to be seen, and a second launch shows it', async () => {
    const { window, launchAgain } = await startShell();
    expect(window.options.show).not.toBe(false);
    expect(window.options.backgroundColor).toBe('#16181c');
    launchAgain();
    expect(window.show).toHaveBeenCalledBefore(window.focus);
  });

  test('a server that cannot load ends in an error box', async () => {
    vi.spyOn(console, 'error').mockImplementationOnce(() => {});
    const electron = fakeElectron();
    runShell(electron, launchWith(), () => Promise.reject(new Error('no SQLite')));
    electron.becomeReady();
    await eventually(() => expect(electron.app.exit).toHaveBeenCalledWith(1));
    expect(electron.dialog.showErrorBox).toHaveBeenCalledWith(expect.any(String), 'no SQLite');
  });

  test('the study named at launch is shown, and quitting leaves it one file', async () => {
    const path = studyFile();
    const { app, window, server, openPath } = await startShell({
      argv: ['juryroom', basename(path)],
      cwd: () => dirname(path),
    });
    expect(openPath()).toBe(path);
    expect(window.loadURL.mock.calls).toEqual([[server.url]]);
    expect(existsSync(`${path}-wal`)).toBe(true);
    app.emit('window-all-closed');
    expect(app.quit).toHaveBeenCalled();
    expect(isPrevented(app, 'will-quit')).toBe(true);
    await eventually(() => expect(app.exit).toHaveBeenCalledWith(0));
    expect(existsSync(`${path}-wal`)).toBe(false);
  });

  test('on macOS a file can come before ready, and the app outlives its window', async () => {
    const path = studyFile();
    const { app, window, windows, openPath } = await startShell({ platform: 'darwin' }, (electron) => {
      expect(isPrevented(electron.app, 'open-file', {}, path)).toBe(true);
    });
    expect(openPath()).toBe(path);
    window.emit('closed');
    app.emit('window-all-closed');
    expect(app.quit).not.toHaveBeenCalled();
    app.emit('activate');
    app.emit('activate');
    expect(windows).toHaveLength(2);
  });
});

describe('a double-clicked file', () => {
  test('opens in the window that is already there', async () => {
    const { window, openPath, launchAgain } = await startShell();
    const path = studyFile();
    window.isMinimized.mockReturnValue(true);
    launchAgain(path);
    await eventually(() => expect(window.loadURL).toHaveBeenCalledTimes(2));
    expect(openPath()).toBe(path);
    expect(window.restore).toHaveBeenCalledBefore(window.focus);
  });

  test('is refused if it is no study, or while a rater has the computer', async () => {
    const path = studyFile();
    const { dialog, server, window, openPath, launchAgain } = await startShell({ argv: ['juryroom', path] });
    const expectRefusal = (words) => eventually(() => expect(dialog.showErrorBox.mock.lastCall[1]).toContain(words));
    launchAgain(scratchFile('notes.jury', 'just notes'));
    await expectRefusal('notes.jury is not a Juryroom study');
    const { study } = server.workspace.require();
    deskRater.write(study, addRater(study, 'at the desk').id);
    launchAgain(studyFile());
    await expectRefusal('A rater has this computer');
    expect(openPath()).toBe(path);
    expect(window.loadURL).toHaveBeenCalledTimes(1);
  });
});

describe('the guards', () => {
  const strangers = (origin) => [`${origin}0/rate`, `${origin}@example.invalid/rate`, 'file:///rate', 'not an address'];

  test('keep every window to our own pages, and give only a rater’s page a second one', async () => {
    const { windows, window, server } = await startShell();
    const [open] = window.webContents.setWindowOpenHandler.mock.lastCall;
    const second = `${server.origin}/rate#key`;
    for (const url of [...strangers(server.origin), server.url, `${server.origin}/rates`, second]) {
      expect(open({ url })).toEqual({ action: 'deny' });
    }
    expect(windows.map(({ loadURL }) => loadURL.mock.calls)).toEqual([[[server.url]], [[second]]]);
    for (const { options, webContents } of windows) {
      expect(options.webPreferences).toEqual({
        nodeIntegration: false,
        contextIsolation: true,
        sandbox: true,
        spellcheck: false,
      });
      for (const event of ['will-navigate', 'will-redirect']) {
        expect(isPrevented(webContents, event, { url: second })).toBe(false);
        for (const url of strangers(server.origin)) expect(isPrevented(webContents, event, { url }), url).toBe(true);
      }
    }
  });

  test('allow no other request, no dictionary, and no permission but copying', async () => {
    const { session, server } = await startShell();
    const { webRequest, setPermissionCheckHandler, setPermissionRequestHandler, setSpellCheckerLanguages } =
      session.defaultSession;
    const answerOf = (setter, ...question) => new Promise((answer) => setter.mock.lastCall[0](...question, answer));
    expect(setSpellCheckerLanguages).toHaveBeenCalledWith([]);
    expect(await answerOf(webRequest.onBeforeRequest, { url: server.url })).toEqual({ cancel: false });
    for (const url of strangers(server.origin)) {
      expect(await answerOf(webRequest.onBeforeRequest, { url })).toEqual({ cancel: true });
    }
    for (const [permission, allowed] of Object.entries({ 'clipboard-sanitized-write': true, media: false })) {
      expect(await answerOf(setPermissionRequestHandler, null, permission)).toBe(allowed);
      expect(setPermissionCheckHandler.mock.lastCall[0](null, permission)).toBe(allowed);
    }
  });

  test('report a failed save, and ask before unsaved work is left', async () => {
    const { session, dialog, window } = await startShell();
    for (const state of ['completed', 'cancelled', 'interrupted']) {
      const download = Object.assign(new EventEmitter(), { getFilename: () => `${state}.csv` });
      session.defaultSession.emit('will-download', {}, download);
      download.emit('done', {}, state);
    }
    expect(dialog.showErrorBox.mock.calls.map(([title]) => title)).toEqual(['interrupted.csv was not saved']);
    dialog.showMessageBoxSync.mockReturnValueOnce(0).mockReturnValueOnce(1);
    expect([0, 1].map(() => isPrevented(window.webContents, 'will-prevent-unload'))).toEqual([false, true]);
  });
});
