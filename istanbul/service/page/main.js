// The address picks the screen: `#game=ID` is a game, and anything else the list.

import { keepToken } from "./api.js";
import { showGame } from "./game.js";
import { showLibrary } from "./library.js";

const root = document.getElementById("app");
let leave = () => {};

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [game, token] = [address.get("game"), address.get("token")];
  if (token) {
    keepToken(token, game);
    // Out of the address bar, so that a screenshot or a shared address does not carry it.
    address.delete("token");
    history.replaceState(null, "", `#${address}`);
  }
  leave();
  document.querySelector("dialog")?.close();
  root.replaceChildren();
  leave = game ? showGame(root, game) : showLibrary(root);
}

addEventListener("hashchange", route);
route();
