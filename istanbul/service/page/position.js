// Drawing a position from what its ruleset describes.

import { capital, changes, h, own, prose } from "./dom.js";

const COLOURS = 8;
export const seatClass = (seat) => `seat${((seat - 1) % COLOURS) + 1}`;

export function pawn(players, seat, kind = "merchant") {
  const name = players[seat - 1]?.name ?? "";
  const initial = kind === "merchant" && [...name][0]?.toUpperCase();
  return h(`span.pawn.${kind}.${seatClass(seat)}`, { title: `${name}: ${kind}` }, initial);
}

/** The places as a grid. One with an option in `options` is a button that picks it. */
export function board(places, players, options, pick) {
  const row = (sites) => h("div.row", {}, sites.map(cell));
  function cell(site) {
    const option = options.find(({ place }) => place === site.number);
    const pieces = [
      site.merchants.map((seat) => pawn(players, seat)),
      site.assistants.map((seat) => pawn(players, seat, "assistant")),
      site.family.map((seat) => pawn(players, seat, "family")),
      site.figures.map((figure) =>
        h("span.pawn.figure", { title: figure }, figure[0].toUpperCase()),
      ),
    ];
    return h(
      `button.site.${site.move}`,
      {
        type: "button",
        disabled: !option,
        onclick: () => pick(option.line),
        "data-place": site.number,
        "data-line": option?.line,
      },
      h("span.top", {}, h("b", {}, `${site.number}`), h("span.offer", {}, site.offer)),
      h("span.name", {}, site.short_name),
      h("span.pieces", {}, pieces),
    );
  }
  return (
    places.length > 0 && h(`div.board.${options.length ? "choosing" : ""}`, {}, places.map(row))
  );
}

const singular = (name) => name.replace(/ies$/, "y").replace(/s$/, "");
const unit = (count, name) => (count === 1 ? singular(name) : name);

function holdingTexts(name, value) {
  if (value === null) return [];
  if (typeof value === "number") return [`${value} ${unit(value, name)}`];
  if (typeof value !== "object" || Array.isArray(value)) {
    const text = [value].flat().join(", ");
    return text ? [`${name}: ${text}`] : [];
  }
  return Object.entries(value).flatMap(([kind, count]) => (count ? [`${count} ${kind}`] : []));
}

/** A card for each player. The first holding is the one that counts, and is drawn large. */
export function players({ game, holdings }) {
  const first = typeof game.players[0]?.[holdings[0]] === "number" ? holdings[0] : null;
  const card = (player) =>
    h(
      `div.player.${seatClass(player.seat)}.${player.seat === game.next_seat || player.won ? "next" : ""}`,
      {},
      h(
        "div.top",
        {},
        pawn(game.players, player.seat),
        h("span.name", {}, player.won && "★ ", own(player.name)),
        first &&
          h("span.main", {}, h("b", {}, `${player[first]}`), ` ${unit(player[first], first)}`),
      ),
      h(
        "div.rest",
        {},
        holdings
          .filter((name) => name !== first)
          .flatMap((name) => holdingTexts(name, player[name]))
          .map((text) => h("span", {}, text)),
      ),
    );
  return h("div.players", {}, game.players.map(card));
}

export function scoreSheet({ game, lines }, seek) {
  const labelOf = (line) => line.notation.match(/^(.*):/)?.[1] ?? line.address;
  const row = (line) =>
    h(
      "tr",
      { onclick: () => seek(line.turn) },
      h("th", { scope: "row" }, own(labelOf(line))),
      line.scores.map((score) => h("td", {}, `${score ?? "–"}`)),
    );
  const name = (player) =>
    h(`th.${seatClass(player.seat)}`, {}, own(player.name), player.won && " ★");
  const total = (player) => h("td", {}, `${player.score ?? "–"}`);
  const earlier =
    lines[0]?.turn > 1 &&
    row({
      notation: "",
      address: "earlier…",
      turn: lines[0].turn - 1,
      scores: game.players.map(() => ""),
    });
  return h(
    "div.scores",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h("tr", {}, h("td"), game.players.map(name)),
        h("tr.total", {}, h("th", {}, "Total"), game.players.map(total)),
      ),
      h("tbody", {}, lines.map(row).reverse(), earlier),
    ),
  );
}

export function recentLines({ lines }, seek) {
  const item = (line) =>
    h(
      "li",
      {},
      h(
        "button.line",
        { type: "button", onclick: () => seek(line.turn) },
        h(
          `span.number.${line.seat && line.address === `${line.turn}` ? seatClass(line.seat) : ""}`,
          {},
          line.address,
        ),
        h("span", {}, prose(line.sentence), h("small", {}, changes(line.changes.join("; ")))),
      ),
    );
  return lines.length > 0 && [h("h2", {}, "Turns"), h("ol.lines", {}, lines.map(item).reverse())];
}

function section(title, rows) {
  const entries = rows.map(([term, text]) =>
    h("div", {}, h("dt", {}, term), h("dd", { dir: "auto" }, text)),
  );
  return rows.length > 0 && [h("h2", {}, title), h("dl", {}, entries)];
}

export function facts({ game }) {
  const at = (turn) => (turn ? `Turn ${turn}` : "Game");
  return [
    section(
      "Broken rules",
      game.flags.map((flag) => [at(flag.turn), capital(flag.message)]),
    ),
    section(
      "Notes",
      game.notes.map((note) => [at(note.turn), note.text]),
    ),
    section(
      "On the table",
      Object.entries(game.table).map(([name, text]) => [capital(name), text]),
    ),
  ];
}
