import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  builder: {},
  root: 'renderer',
  environments: {
    // Raters get a page of their own, so that none of the owner's code reaches them.
    client: {
      build: {
        outDir: '../dist/renderer',
        emptyOutDir: true,
        chunkSizeWarningLimit: 1500,
        assetsInlineLimit: 0,
        // In order, so that ui/no-eval.ts runs before any schema in a shared chunk is made.
        rolldownOptions: {
          input: ['renderer/index.html', 'renderer/rate.html'],
          output: { strictExecutionOrder: true },
        },
      },
    },
    // One classic script and one style sheet, which main/panel/packet-file.ts puts inside each packet.
    packet: {
      consumer: 'client',
      build: {
        outDir: '../dist/packet',
        emptyOutDir: true,
        copyPublicDir: false,
        cssCodeSplit: false,
        modulePreload: false,
        chunkSizeWarningLimit: 1500,
        rolldownOptions: {
          input: 'renderer/packet/main.tsx',
          output: { format: 'iife', entryFileNames: 'packet.js', assetFileNames: 'packet[extname]' },
        },
      },
    },
    ssr: {
      resolve: { noExternal: true, external: ['better-sqlite3', 'electron'] },
      build: {
        outDir: '../dist/main',
        emptyOutDir: true,
        copyPublicDir: false,
        target: 'node22',
        rolldownOptions: {
          input: { cli: 'main/cli/main.ts', worker: 'main/jobs/worker.ts', desktop: 'main/desktop/main.ts' },
        },
      },
    },
  },
});
