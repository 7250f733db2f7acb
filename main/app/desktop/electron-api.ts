import type * as Electron from 'electron';

/** The parts of Electron that the shell uses. They are passed in, so that tests can pass fakes. */
export type ElectronApi = Pick<
  typeof Electron,
  'app' | 'BrowserWindow' | 'dialog' | 'Menu' | 'nativeTheme' | 'session'
>;

/** What the shell prints once its window shows the app. The command line waits for it. */
export const WINDOW_OPEN_LINE = 'Juryroom is open in its window.';
