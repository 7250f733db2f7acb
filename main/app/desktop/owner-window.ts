import type { BrowserWindow } from 'electron';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { OPEN_HELP_EVENT } from '../../../shared/manual.ts';
import type { RunningServer } from '../server/server.ts';
import type { ElectronApi } from './electron-api.ts';
import { createWindow } from './windows.ts';

/** The app's main window, which on macOS can be closed and opened again while the server runs on. */
export class OwnerWindow {
  readonly #electron: ElectronApi;
  readonly #server: RunningServer;
  #window: BrowserWindow | null = null;

  constructor(electron: ElectronApi, server: RunningServer) {
    this.#electron = electron;
    this.#server = server;
  }

  /** Brings the window to the front, with the study if one is named. */
  async show(study?: string): Promise<void> {
    const switched = study !== undefined && (await this.#switchTo(study));
    if (!this.#window) {
      this.#window = createWindow(this.#electron, this.#server.origin);
      this.#window.once('closed', () => (this.#window = null));
      return this.#load(this.#window);
    }
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
    this.#window.focus();
    if (switched) await this.#load(this.#window);
  }

  async openHelp(): Promise<void> {
    await this.show();
    await this.#window?.webContents.executeJavaScript(`dispatchEvent(new Event('${OPEN_HELP_EVENT}'))`);
  }

  async #load(window: BrowserWindow): Promise<void> {
    try {
      await window.loadURL(this.#server.url);
    } catch (error) {
      // Closing the window, or choosing to stay on the page, also ends a load.
      const aborted = error instanceof Error && 'code' in error && error.code === 'ERR_ABORTED';
      if (!aborted && !window.isDestroyed()) throw error;
    }
  }

  async #switchTo(study: string): Promise<boolean> {
    const { workspace } = this.#server;
    if (workspace.current?.study.path === study) return false;
    try {
      // Otherwise a double click would get a rater past the owner's PIN.
      if (workspace.deskRaterId() !== null) {
        throw new UserError('forbidden', 'A rater has this computer. Open the file again once they have left.');
      }
      await workspace.open(study);
      return true;
    } catch (error) {
      this.#electron.dialog.showErrorBox('The study was not opened', messageOf(error));
      return false;
    }
  }
}
