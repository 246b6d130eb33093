// The screen of one game: the position above, and under the thumb whatever can be done next.

import { composer } from "./composer.js";
import { button, capital, changes, draw, fill, h, prose } from "./dom.js";
import { correct, openMenu } from "./menu.js";
import { board, facts, players, recentLines, scoreSheet } from "./position.js";
import { scorepad } from "./scorepad.js";
import { Table } from "./table.js";

/** Shows a game in `root`, and gives the function that leaves it. */
export function showGame(root, id) {
  const table = new Table(id, update);
  const seek = (turn) => table.seek(turn);
  const icon = (sign, name, run) => button("icon", sign, run, { "aria-label": name });
  const menu = icon("☰", "Menu", () => (table.now ? openMenu(table) : (location.hash = "")));
  const earlier = icon("‹", "Previous turn", () => table.step(-1));
  const later = icon("›", "Next turn", () => table.step(1));
  const title = h("div.title");
  const banner = h("div.banner", { role: "status" });
  const [grid, position] = [h("div"), h("div.position")];
  const notice = h("div", { role: "status" });
  const dock = h("div.dock");
  const docks = {
    composer: composer(table),
    scorepad: scorepad(table),
    past: rewinder(table),
    idle: idle(table),
  };
  fill(
    root,
    h("header", {}, menu, title, earlier, later),
    banner,
    h("main", {}, grid, position),
    h("footer", {}, notice, dock),
  );

  function update() {
    const view = table.shown;
    const isOut = Boolean(table.shutOut);
    draw(banner, connectionText(table), () => connectionText(table));
    earlier.disabled = !view?.game.turn || isOut;
    later.disabled = !table.past || isOut;
    dock.hidden = !view || isOut;
    draw(notice, [table.notice, table.unsent, Boolean(table.past)], () => noticeOf(table));
    if (!view) return;
    const { game } = view;
    document.title = `${game.title} · istanbul`;
    const heading = view.seated || game.status !== "playing" ? view.verdict : game.title;
    const turn = `${view.seated ? "Turn" : "Row"} ${game.turn}${table.past ? ` of ${game.turns}` : ""}`;
    const labels = [
      game.simulated && "simulated",
      game.voided && "voided",
      !table.mayRecord && "watching",
      heading !== game.title && game.title,
    ];
    fill(
      title,
      h("h1", {}, prose(heading)),
      h("small", {}, [turn, ...labels].filter(Boolean).join(" · ")),
    );

    const which = dockFor(table);
    const choices = which === "composer" && !table.unsent.length && !isOut ? table.choices : null;
    const places = choices?.line && table.draft.line ? choices.places : game.places;
    const options = choices?.options.filter((option) => option.place !== null) ?? [];
    const pick = (line) => table.currentChoices && table.pick(line);
    draw(grid, [places, game.players, options], () => board(places, game.players, options, pick));
    draw(position, view, () => [
      view.seated ? players(view) : scoreSheet(view, seek),
      game.status === "playing" && view.advice.map((text) => h("p.advice", {}, prose(text))),
      view.seated && recentLines(view, seek),
      facts(view),
    ]);
    if (dock.firstChild !== docks[which].element) fill(dock, docks[which].element);
    docks[which].update();
  }

  const wake = () => document.hidden || table.reconnect();
  const listening = new AbortController();
  for (const [target, event] of [
    [document, "visibilitychange"],
    [window, "online"],
    [window, "offline"],
  ]) {
    target.addEventListener(event, wake, { signal: listening.signal });
  }
  table.open();
  return () => {
    listening.abort();
    table.close();
  };
}

function dockFor(table) {
  const { now, choices } = table;
  if (table.past) return "past";
  if (!table.mayRecord || now.game.status !== "playing" || now.game.voided) return "idle";
  const hasMenu = choices?.options.length || choices?.keypad || table.draft.line;
  return now.seated || hasMenu || !now.game.players.length ? "composer" : "scorepad";
}

function connectionText({ shutOut, online }) {
  if (shutOut?.status === 401) return "This link does not work any more. Scan a new one.";
  if (shutOut) return capital(shutOut.detail);
  return !online && "No connection. Reconnecting…";
}

function noticeOf(table) {
  const [waiting] = table.unsent;
  if (waiting?.trouble) {
    const text = `Kept on this phone: ${waiting.what}`;
    return h(
      "div.notice.waiting",
      {},
      h("span", {}, text, h("small", {}, `${capital(waiting.trouble)}. Trying again…`)),
    );
  }
  if (!table.notice || (table.past && table.notice.kind === "done")) return null;
  const { kind, text, warning, action } = table.notice;
  const act = () => (table.dismiss(), action.run());
  return h(
    `div.notice.${kind}`,
    {},
    h("span", {}, h("span.text", {}, prose(text)), warning && h("small.error", {}, warning)),
    action && button("", action.label, act),
    kind !== "done" && button("icon", "✕", () => table.dismiss(), { "aria-label": "Dismiss" }),
  );
}

/** The dock while an earlier turn is shown. */
function rewinder(table) {
  const told = h("p.preview");
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Turn",
    oninput: () => table.seek(slider.valueAsNumber),
  });
  const lineShown = () =>
    table.past.lines.findLast(({ address }) => address === `${table.past.game.turn}`);
  const fix = button("", "Correct…", () => correct(table, lineShown()));
  const bar = h(
    "div.bar",
    {},
    fix,
    button("primary.wide", "Back to now", () => table.seek(null)),
  );
  function update() {
    const [{ game }, line] = [table.past, lineShown()];
    slider.max = game.turns;
    if (!slider.matches(":active")) slider.value = game.turn;
    fix.hidden = !table.mayRecord || !line;
    fix.disabled = table.unsent.length > 0;
    const changed = line && h("small", {}, changes(line.changes.join("; ")));
    fill(told, prose(line?.sentence ?? "The setup."), changed);
  }
  return { element: h("div.rewinder", {}, told, slider, bar), update };
}

/** The dock for a spectator, and for a game that is over. */
function idle(table) {
  const told = h("p.preview");
  const undo = button("undo", "Undo", () => table.undo());
  const replay = button("wide", "Replay from the start", () => table.seek(0));
  function update() {
    const { now } = table;
    fill(told, prose(now.lines.at(-1)?.sentence ?? ""));
    undo.hidden = !table.mayRecord;
    undo.disabled = table.unsent.length > 0 || !now.undo;
    replay.disabled = !now.game.turns;
  }
  return { element: h("div", {}, told, h("div.bar", {}, undo, replay)), update };
}
