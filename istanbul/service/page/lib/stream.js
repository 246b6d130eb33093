// Following a game. EventSource could not send the token as a header.

import { pathOf, respond } from "./api.js";

// The service sends a heartbeat every 5 seconds.
const SILENCE_MS = 12000;

/**
 * Returns when the stream ends.
 * @param {string} game @param {number} after @param {AbortController} abort
 * @param {{ onOpen: () => void, onNews: () => void }} listeners
 */
export async function follow(game, after, abort, { onOpen, onNews }) {
  let timer = 0;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(), SILENCE_MS);
  };
  try {
    heard();
    const options = { headers: { "Last-Event-ID": `${after}` }, signal: abort.signal };
    const reader = (await respond(pathOf(game, "stream"), options)).body?.getReader();
    onOpen();
    const decoder = new TextDecoder();
    let rest = "";
    for (let chunk; reader && !(chunk = await reader.read()).done; heard()) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      if (lines.some((line) => line.startsWith("data:"))) onNews();
    }
  } finally {
    clearTimeout(timer);
  }
}
