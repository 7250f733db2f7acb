import type { ContextMenuParams, MenuItemConstructorOptions as Entry } from 'electron';

/** Without the Edit menu, macOS has no copy and paste. There are no developer tools, since raters use this window. */
export function applicationMenu(platform: NodeJS.Platform, openHelp: () => void): Entry[] {
  const view: Entry[] = [
    { role: 'reload' },
    { type: 'separator' },
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { type: 'separator' },
    { role: 'togglefullscreen' },
  ];
  const everywhere: Entry[] = [
    { role: 'fileMenu' },
    { role: 'editMenu' },
    { label: 'View', submenu: view },
    { role: 'windowMenu' },
    { role: 'help', submenu: [{ label: 'Juryroom Help', accelerator: 'F1', click: openHelp }] },
  ];
  return platform === 'darwin' ? [{ role: 'appMenu' }, ...everywhere] : everywhere;
}

/** Electron has no right-click menu of its own. */
export function contextMenu({ isEditable, selectionText, editFlags }: ContextMenuParams): Entry[] {
  if (!isEditable) return selectionText === '' ? [] : [{ role: 'copy' }];
  return [
    { role: 'cut', enabled: editFlags.canCut },
    { role: 'copy', enabled: editFlags.canCopy },
    { role: 'paste', enabled: editFlags.canPaste },
    { role: 'selectAll' },
  ];
}
