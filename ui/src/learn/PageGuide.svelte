<!-- A page's text, and the ways to the other pages. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    /** `name` is for its button in the list of pages, if the title is too long. */
    pages: readonly { title: string; name?: string; paragraphs: readonly string[] }[];
    at: number;
    onturn: (page: number) => void;
    /** The button that leads on. */
    children: Snippet;
  }

  const { pages, at, onturn, children }: Props = $props();
</script>

<section class="panel" aria-label="Guide">
  <!-- The longest page sets the height, so that the buttons stay under the pointer. -->
  <div class="stack" aria-live="polite">
    {#each pages as { title, paragraphs }, index (title)}
      <div class={{ unseen: index !== at }} data-testid={index === at ? 'narration' : undefined}>
        <h3>{title}</h3>
        {#each paragraphs as paragraph (paragraph)}<p>{paragraph}</p>{/each}
      </div>
    {/each}
  </div>
  <div class="controls">
    {@render children()}
    <span class="quiet">Page {at + 1} of {pages.length}</span>
    <button disabled={at === 0} onclick={() => onturn(at - 1)}>Back</button>
  </div>
  <nav aria-label="Pages">
    {#each pages as { title, name }, index (title)}
      <button aria-current={index === at} onclick={() => onturn(index)}>{name ?? title}</button>
    {/each}
  </nav>
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    padding: 12px 14px;
  }

  .stack {
    display: grid;
    line-height: 1.45;
  }

  .stack > div {
    grid-area: 1 / 1;
  }

  .unseen {
    visibility: hidden;
  }

  h3 {
    font-size: inherit;
  }

  p + p {
    margin-top: 8px;
  }

  .controls {
    display: flex;
    gap: 8px;
    align-items: center;
  }

  .controls :global(.primary) {
    min-width: 200px;
    margin-right: auto;
  }

  span {
    font-size: 12px;
    white-space: nowrap;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }

  nav button {
    height: 24px;
    padding: 0 7px;
    border-color: transparent;
    background: var(--page);
    font-size: 12px;
  }

  nav button[aria-current='true'] {
    border-color: var(--accent);
    background: var(--current);
  }

  @media (max-width: 999.9px) {
    .unseen,
    nav {
      display: none;
    }

    .controls {
      position: fixed;
      z-index: 2;
      inset: auto 0 0;
      padding: 8px 14px;
      border-top: 1px solid var(--line);
      background: var(--panel);
    }

    .controls :global(button) {
      height: 38px;
    }
  }

  @media (min-width: 1600px) {
    .stack {
      font-size: 16px;
    }
  }
</style>
