// The links to a game: making, showing and revoking them.

import { pathOf, request } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, field, fill, h, section } from "../lib/dom.js";
import { dotted, own, reason } from "../lib/text.js";

const DOES = { table: "records", spectator: "watches" };
const OWN_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Api["Link"]} link */
const nameOf = ({ name, id }) => name || `Link ${id}`;

/** @param {Api["GrantedLink"]} link */
function code(link) {
  const box = h("input", {
    readOnly: true,
    value: link.url,
    "aria-label": "The link",
    onfocus: () => box.select(),
  });
  const isLocal = OWN_COMPUTER.includes(new URL(link.url).hostname);
  return [
    h("img", { src: link.qr, alt: "The link as a QR code" }),
    h("p", {}, h("b", {}, own(nameOf(link))), `: whoever scans this ${DOES[link.role]} this game.`),
    isLocal && h("p.error", {}, "Phones cannot reach this address. Serve with --host 0.0.0.0."),
    box,
  ];
}

/** @param {string} game */
export function share(game) {
  const path = pathOf(game, "links");
  const [shown, inForce, error] = [h("div.code"), h("div"), h("p.error", { role: "alert" })];
  const name = h("input", {
    type: "text",
    maxLength: 200,
    dir: "auto",
    placeholder: "Ben's phone",
  });

  /** @param {() => Promise<Api["GrantedLink"] | null>} work Gives the link to show, if any. */
  async function attempt(work) {
    try {
      const link = await work();
      /** @type {Api["LinkList"]} */
      const { links } = await request("GET", path);
      fill(shown, link && code(link));
      fill(
        inForce,
        section("Links in force", links.length > 0 && h("div.rows", {}, links.map(row))),
      );
      fill(error);
      shown.scrollIntoView({ block: "nearest" });
    } catch (failure) {
      fill(error, reason(failure));
    }
  }

  /** @param {Api["Link"]} link */
  function row(link) {
    const when = new Date(link.created_at).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    const action = (/** @type {string} */ verb, /** @type {string} */ method) =>
      button("quiet", verb, () => attempt(() => request(method, `${path}/${link.id}`)), {
        "aria-label": `${verb} ${nameOf(link)}`,
      });
    const about = h(
      "span.grow",
      {},
      own(nameOf(link)),
      h("small", {}, dotted(DOES[link.role], when)),
    );
    return h("div.row", {}, about, action("Show", "GET"), action("Revoke", "DELETE"));
  }

  /** @param {string} role */
  function grant(role) {
    const body = { role, name: name.value };
    name.value = "";
    return attempt(() => request("POST", path, { body }));
  }
  const makers = h(
    "div.pair",
    {},
    button("primary", "Link to record", () => grant("table")),
    button("", "Link to watch", () => grant("spectator")),
  );
  dialog("Share", () => [shown, field("Whose link is it?", name), makers, error, inForce]);
  attempt(async () => null);
}
