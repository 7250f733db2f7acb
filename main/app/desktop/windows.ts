import type { BrowserWindow, BrowserWindowConstructorOptions } from 'electron';
import { isOwnAddress, isRaterAddress } from './addresses.ts';
import type { ElectronApi } from './electron-api.ts';
import { contextMenu } from './menus.ts';

function windowOptions({ nativeTheme }: ElectronApi): BrowserWindowConstructorOptions {
  return {
    title: 'Juryroom',
    width: 1280,
    height: 860,
    minWidth: 640,
    minHeight: 480,
    // Shown at once, in the page's own colour: on Wayland a hidden window may never be painted, and so never be ready.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181c' : '#fbfaf8',
    webPreferences: { nodeIntegration: false, contextIsolation: true, sandbox: true, spellcheck: false },
  };
}

/** A window that can show our own server and nothing else. */
export function createWindow(electron: ElectronApi, origin: string): BrowserWindow {
  const window = new electron.BrowserWindow(windowOptions(electron));
  const page = window.webContents;

  const stayHere = (event: { url: string; preventDefault(): void }) => {
    if (!isOwnAddress(event.url, origin)) event.preventDefault();
  };
  page.on('will-navigate', stayHere);
  page.on('will-redirect', stayHere);

  // A second player's window is made by us, so that it has these guards and no handle on the page that asked for it.
  page.setWindowOpenHandler(({ url }) => {
    if (isRaterAddress(url, origin)) createWindow(electron, origin).loadURL(url).catch(console.error);
    return { action: 'deny' };
  });

  page.on('context-menu', (_, target) => {
    const entries = contextMenu(target);
    if (entries.length > 0) electron.Menu.buildFromTemplate(entries).popup({ window });
  });

  // Left alone, a page with unsaved work would keep its window open without a word.
  page.on('will-prevent-unload', (event) => {
    const question = { message: 'This page has work that is not saved yet.', buttons: ['Stay', 'Leave anyway'] };
    if (electron.dialog.showMessageBoxSync(window, { ...question, cancelId: 0 }) === 1) event.preventDefault();
  });
  return window;
}
