import { app, BrowserWindow, dialog, Menu, nativeTheme, session } from 'electron';
import { runShell } from './shell.ts';

// No top-level await, here or in anything imported: Electron's `ready` waits for this module to finish.
runShell({ app, BrowserWindow, dialog, Menu, nativeTheme, session }, process, async () => {
  // Imported late, so that SQLite failing to load reaches the error box.
  const { startServer } = await import('../server/server.ts');
  return startServer();
});
