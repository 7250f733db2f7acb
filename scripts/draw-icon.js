// Redraws the installers' icon from the app's own. Run it after changing renderer/public/icon.svg.
import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureChromium } from './setup/browser.js';
import { root } from './setup/shell.js';

const browser = await chromium.launch({ executablePath: await ensureChromium() });
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } });
// The margin is the one that macOS icons have.
await page.setContent(`<body style="margin: 100px">${readFileSync(join(root, 'renderer/public/icon.svg'), 'utf8')}`);
await page.screenshot({ path: join(root, 'build/icon.png'), omitBackground: true });
await browser.close();
