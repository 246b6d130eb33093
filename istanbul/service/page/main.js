// The address picks the screen: `#game=ID` is a game, `#screen=NAME` another, and none the first.

import { showGame } from "./game/screen.js";
import { addressNow, replaceAddress } from "./lib/address.js";
import { isOwner, keepToken } from "./lib/api.js";
import { outbox } from "./lib/outbox.js";
import { guardAgainstDoubleTaps } from "./lib/taps.js";
import { SCREENS } from "./screens/index.js";
import { showSignIn } from "./screens/sign-in.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let visit = new AbortController();

function route() {
  const { token, ...address } = addressNow();
  if (token) {
    keepToken(token, address.game);
    // Out of the address bar, so that a screenshot or a shared address does not carry it.
    replaceAddress(address);
    outbox.tryAgainWithNewToken();
  }
  visit.abort();
  visit = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const named = Object.hasOwn(SCREENS, address.screen) && SCREENS[address.screen];
  const show = named || (address.game ? showGame : SCREENS.home);
  (isOwner() || address.game ? show : showSignIn)(root, address, visit.signal);
}

async function keepForOffline() {
  await navigator.serviceWorker.register("offline.js");
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const own = new Set(["./", ...loaded.filter((name) => name.includes("/page/"))]);
  (await navigator.serviceWorker.ready).active?.postMessage([...own]);
}

guardAgainstDoubleTaps();
addEventListener("hashchange", route);
route();
outbox.start();
if (navigator.serviceWorker) addEventListener("load", () => keepForOffline().catch(() => {}));
