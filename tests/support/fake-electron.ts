import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

/** Emits an Electron event, and tells whether a listener cancelled it. */
export function isPrevented(emitter, name, details = {}, ...rest) {
  const preventDefault = vi.fn();
  emitter.emit(name, { ...details, preventDefault }, ...rest);
  return preventDefault.mock.calls.length > 0;
}

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));
const emitterWith = (...names) => Object.assign(new EventEmitter(), spies(...names));

/** Records what the shell asks of Electron. It is not ready until `becomeReady` is called. */
export function fakeElectron({ hasLock = true } = {}) {
  const ready = Promise.withResolvers();
  const windows = [];
  const app = emitterWith('setPath', 'requestSingleInstanceLock', 'whenReady', 'quit', 'exit');
  app.requestSingleInstanceLock.mockReturnValue(hasLock);
  app.whenReady.mockReturnValue(ready.promise);

  const defaultSession = emitterWith(
    'setSpellCheckerLanguages',
    'setPermissionRequestHandler',
    'setPermissionCheckHandler',
  );
  defaultSession.webRequest = spies('onBeforeRequest');

  class BrowserWindow extends EventEmitter {
    webContents = emitterWith('setWindowOpenHandler', 'executeJavaScript');
    loadURL = vi.fn().mockResolvedValue();

    constructor(options) {
      super();
      Object.assign(this, { options }, spies('show', 'focus', 'restore', 'isMinimized', 'isDestroyed'));
      windows.push(this);
    }
  }

  return {
    app,
    BrowserWindow,
    dialog: spies('showErrorBox', 'showMessageBoxSync'),
    Menu: { ...spies('setApplicationMenu'), buildFromTemplate: vi.fn((entries) => ({ entries, popup() {} })) },
    nativeTheme: { shouldUseDarkColors: true },
    session: { defaultSession },
    windows,
    becomeReady() {
      app.emit('session-created', defaultSession);
      ready.resolve();
    },
  };
}
