import { readFileSync } from 'node:fs';
import type { Packet } from '../../../shared/packet.ts';
import { packagePath } from '../../files/package-path.ts';
import { sha256 } from '../../store/digest.ts';

const allowed = (code: string) => `'sha256-${sha256(code, 'base64')}'`;

/** A page that needs nothing but itself. Its policy lets only its own script and style run, and allows no request. */
export function packetHtml(packet: Packet): string {
  const hasMarkdown = packet.decks.some(({ cards }) => cards.some(({ markdown }) => markdown));
  const built = (name: string) =>
    readFileSync(packagePath('dist', 'packet', hasMarkdown ? 'markdown' : '', name), 'utf8');
  // An HTML parser would end the script at the one, and alter the other.
  const script = built('packet.js')
    .replace(/<(?=\/script|!--)/gi, '\\x3C')
    .replaceAll('\0', '\\x00');
  const style = built('packet.css');
  const notices = built('notices.txt').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  // With no "<" in it, the study's text cannot end the element that holds it.
  const data = JSON.stringify(packet).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Juryroom</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<template id="third-party-notices">${notices}</template>
</head>
<body>
<div id="root"><p>Save this file, then open it in a web browser. If you still see this, ask for the file again.</p><p lang="zh-Hans">请先保存本文件，再用浏览器打开。如果仍然看到这段文字，请重新索取文件。</p></div>
<script type="application/json" id="packet">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
