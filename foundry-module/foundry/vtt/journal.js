/** Creates journal entries. */

import { formatTextElement } from "./markup.js";

/**
 * Creates a journal entry with one page, and opens it.
 * @param {string} name Of the entry and of its page.
 * @param {{ tag: string, text: string }[]} blocks Each becomes an HTML element that holds plain text.
 */
export async function createJournalEntry(name, blocks) {
  const content = blocks.map(({ tag, text }) => formatTextElement(tag, text)).join("");
  await JournalEntry.create({ name, pages: [{ name, type: "text", text: { content } }] }, { renderSheet: true });
}
