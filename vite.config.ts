import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import license from 'rollup-plugin-license';
import { defineConfig, type EnvironmentOptions } from 'vite';

type Licensed = Pick<license.Dependency, 'name' | 'licenseText' | 'noticeText'>;

/** Packages with the same terms share one copy of them. */
function writeNotices(path: string, packages: readonly Licensed[]): void {
  const byTerms = Map.groupBy(packages, (each) => `${each.noticeText ?? ''}\n${each.licenseText}`.trim());
  const sections = Array.from(byTerms, ([terms, sharing]) => {
    const names = new Set(sharing.map((each) => `Package: ${each.name}`));
    return `${[...names].sort().join('\n')}\n\n${terms}\n`;
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ['Third-party software in Juryroom\n', ...sections.sort()].join(`\n${'='.repeat(80)}\n\n`));
}

/** What the bundler cannot see: SQLite's binding, which ships beside it, and what other packages have built in. */
const UNSEEN = `better-sqlite3 node-addon-api binary-search-bounds delaunator html-escaper internmap interval-tree-1d
  isoformat micromark-util-symbol robust-predicates saxen`;
const shipped: Licensed[] = UNSEEN.split(/\s+/).map((name) => ({
  name,
  licenseText: readFileSync(globSync(`node_modules/${name}/{LICENSE,license}*`)[0]!, 'utf8'),
  noticeText: null,
}));

/** Adds what is left in a bundle after tree shaking to the notices of the whole, and to any file of the bundle's own. */
const notices = (ownFile?: string) =>
  license({
    sourcemap: false,
    thirdParty: {
      multipleVersions: true,
      output(bundled) {
        shipped.push(...bundled);
        writeNotices('dist/THIRD-PARTY-NOTICES.txt', shipped);
        if (ownFile) writeNotices(ownFile, bundled);
      },
    },
  });

const page = (file: string, { emptyOutDir }: { emptyOutDir: boolean }): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir,
    chunkSizeWarningLimit: 2000,
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: `renderer/${file}`,
      plugins: [notices()],
      // Pages take only wording from the statistics. Left in, @stdlib would probe `eval` as it loads.
      treeshake: { moduleSideEffects: (id) => !id.includes('@stdlib') },
    },
  },
});

/** One classic script and one style sheet, which main/features/packets/packet-file.ts puts inside a packet. */
const packet = (folder: string, { markdown }: { markdown: boolean }): EnvironmentOptions => ({
  consumer: 'client',
  define: { 'import.meta.env.WITHOUT_MARKDOWN': String(!markdown), 'import.meta': '{}' },
  build: {
    outDir: `../dist/${folder}`,
    emptyOutDir: true,
    copyPublicDir: false,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: 1500,
    rolldownOptions: {
      input: 'renderer/app/packet/main.tsx',
      plugins: [notices(`dist/${folder}/notices.txt`)],
      output: { format: 'iife', entryFileNames: 'packet.js', assetFileNames: 'packet[extname]' },
    },
  },
});

export default defineConfig({
  logLevel: 'warn',
  builder: { sharedConfigBuild: true },
  root: 'renderer',
  // Temml's style sheet names a font whose own terms forbid commercial use, so the device's fonts stand in for it.
  css: {
    postcss: {
      plugins: [
        {
          postcssPlugin: 'no-fonts',
          Once: (sheet) => void sheet.walkAtRules('font-face', (rule) => void rule.remove()),
        },
      ],
    },
  },
  environments: {
    client: page('index.html', { emptyOutDir: true }),
    // A build of its own, so that no chunk is shared and none of the owner's code reaches a rater.
    rater: page('rate.html', { emptyOutDir: false }),
    packet: packet('packet', { markdown: false }),
    markdownPacket: packet('packet/markdown', { markdown: true }),
    ssr: {
      resolve: { noExternal: true, external: ['better-sqlite3', 'electron'] },
      build: {
        outDir: '../dist/main',
        emptyOutDir: true,
        copyPublicDir: false,
        target: 'node22',
        rolldownOptions: {
          input: { cli: 'main/app/cli/main.ts', worker: 'main/app/worker.ts', desktop: 'main/app/desktop/main.ts' },
          plugins: [notices()],
          // V8 keeps the text of every script, and at two bytes a character if one is outside Latin-1.
          output: { comments: false, charset: 'ascii' },
        },
      },
    },
  },
});
