import { defineConfig, type EnvironmentOptions } from 'vite';

const page = (file: string, { emptyOutDir }: { emptyOutDir: boolean }): EnvironmentOptions => ({
  consumer: 'client',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir,
    chunkSizeWarningLimit: 2000,
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: `renderer/${file}`,
      // Pages take only wording from the statistics. Left in, @stdlib would probe `eval` as it loads.
      treeshake: { moduleSideEffects: (id) => !id.includes('@stdlib') },
    },
  },
});

export default defineConfig({
  logLevel: 'warn',
  builder: {},
  root: 'renderer',
  environments: {
    client: page('index.html', { emptyOutDir: true }),
    // A build of its own, so that no chunk is shared and none of the owner's code reaches a rater.
    rater: page('rate.html', { emptyOutDir: false }),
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
