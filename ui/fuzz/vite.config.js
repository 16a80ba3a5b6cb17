// Bundles the fuzzer of share links into one file that Node can run.

export default {
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: 'main.ts',
    emptyOutDir: false,
    rolldownOptions: { output: { entryFileNames: 'main.mjs' } },
  },
};
