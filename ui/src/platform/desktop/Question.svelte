<!-- The first question that is waiting. -->
<script lang="ts">
  import Modal from '../../parts/Modal.svelte';
  import { questions } from './questions.svelte';

  const question = $derived(questions[0]);

  function close(button: string): void {
    const asked = questions.shift();
    asked?.answer(button === 'ok' ? (asked.typed ?? '') : undefined);
  }
</script>

{#if question}
  {#key question}
    <Modal label="Question" onclose={close}>
      <p>{question.text}</p>
      {#if question.typed !== undefined}
        <input type="text" aria-label="Answer" bind:value={question.typed} />
      {/if}
      {#snippet buttons()}
        <button class="primary" value="ok">OK</button>
        <!-- svelte-ignore a11y_autofocus (Enter must not confirm a loss) -->
        <button autofocus={question.typed === undefined}>Cancel</button>
      {/snippet}
    </Modal>
  {/key}
{/if}
