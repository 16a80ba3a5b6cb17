import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defaultClientConditions, defineConfig, type UserConfig } from 'vite';

/** The notices of the npm packages that end up in the page. */
const license = { fileName: 'licences.md' };

/** `--mode desktop` builds the same page for the app, which needs no WebAssembly. */
const desktop: UserConfig = {
  resolve: { conditions: ['desktop', ...defaultClientConditions] },
  build: { license, outDir: '../desktop/dist', emptyOutDir: true },
  plugins: [
    svelte(),
    // Tauri gives this a nonce, which the editor takes for the styles that it makes.
    { name: 'style-nonce', transformIndexHtml: () => [{ tag: 'style', injectTo: 'head' }] },
  ],
};

export default defineConfig(({ mode }) => ({
  // Relative addresses, so that the build works from any sub-path.
  base: './',
  plugins: [svelte()],
  build: { license },
  worker: { format: 'es' },
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4173) },
  ...(mode === 'desktop' && desktop),
}));
