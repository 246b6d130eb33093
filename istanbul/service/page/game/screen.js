// The screen of one game: the position above, and under the thumb whatever can be done next.

import { drawBoard } from "../draw/boards.js";
import { drawPlayers } from "../draw/players.js";
import { drawSheet } from "../draw/sheet.js";
import { drawFacts, drawRemarks, drawTurns } from "../draw/turns.js";
import { button, draw, fill, h } from "../lib/dom.js";
import { frame } from "../lib/frame.js";
import { iconButton } from "../lib/icons.js";
import { dotted, prose, sentence } from "../lib/text.js";
import { afterwards, drawDetails, drawResult } from "./afterwards.js";
import { CellDraft } from "./cell-draft.js";
import { composer } from "./composer.js";
import { lastEntry } from "./last-entry.js";
import { openLine } from "./line-actions.js";
import { LineDraft } from "./line-draft.js";
import { openMenu } from "./menu.js";
import { writeNote } from "./notes.js";
import { pad } from "./pad.js";
import { rewinder } from "./rewinder.js";
import { Table } from "./table.js";

/** @type {Show} */
export function showGame(root, address, signal) {
  const table = new Table(address.game, signal, update);
  const [next, cells] = [new LineDraft(table), new CellDraft(table)];
  /** @type {{ draft: LineDraft, dock: ReturnType<composer> } | null} A composer over the usual dock. */
  let aside = null;
  let [wantedTurn, lastActive] = [address.turn, ""];
  const seek = (/** @type {number} */ turn) => table.seek(turn);
  const open = (/** @type {Api["ToldLine"]} */ line) =>
    openLine(table, line, (target) => compose(new LineDraft(table, target)));
  const docks = {
    line: composer(next),
    pad: pad(cells),
    past: rewinder(table, open),
    over: afterwards(table),
  };
  const last = lastEntry(table);

  /** @param {LineDraft | null} draft */
  function compose(draft) {
    // A slow save may end after the user has begun something else.
    const leave = () => aside?.draft === draft && compose(null);
    aside = draft && { draft, dock: composer(draft, leave) };
    main.scrollTop = 0;
    table.seek(null);
  }

  /** @type {import("../lib/waiting.js").Reclaim} */
  function reclaim(entry) {
    if (entry.game !== table.id || !table.now) return null;
    if (entry.body.cells) return () => cells.reclaim(entry);
    // A line that was overtaken would now be somebody else's.
    if (!entry.path.endsWith("/lines") || entry.refusal?.code === "conflict") return null;
    return () => {
      next.set({ line: entry.body.line, trail: [], typed: true });
      if (table.view.has_cells) compose(next);
    };
  }

  const menu = iconButton("menu", "Menu", () =>
    openMenu(table, { cells, hasHalfLine: Boolean(next.line), compose: () => compose(next) }),
  );
  const { main, footer, setTitle, updateWaiting } = frame(root, signal, {
    title: "",
    back: {},
    action: menu,
    reclaim,
  });
  const [banner, notice, dock] = [
    h("div.banner", { role: "status" }),
    h("div", { role: "alert" }),
    h("div"),
  ];
  const [top, boards, sheet, rest] = [h("div.above"), h("div"), h("div.sheet-holder"), h("div")];
  main.before(banner);
  fill(main, top, boards, sheet, rest);
  fill(footer, notice, h("div.dock", {}, last.element, dock));

  /** @returns {Dock} */
  function dockNow() {
    const { view, mayRecord } = table;
    if (aside && mayRecord) return aside.dock;
    if (table.past) return docks.past;
    if (mayRecord && view.has_cells && cells.active) return docks.pad;
    if (!mayRecord || view.game.status !== "playing") return docks.over;
    return view.has_cells ? docks.pad : docks.line;
  }

  function update() {
    draw(banner, trouble(table), () => trouble(table));
    menu.hidden = footer.hidden = !table.now || table.shutOut?.status === 401;
    main.classList.toggle("stale", Boolean(table.shutOut));
    if (!table.now) return;
    updateWaiting();
    const view = table.past ?? table.view;
    const isEntering = table.mayRecord && view.has_cells && !table.past && !aside;
    const scores = isEntering && view.score_table ? cells.layOut() : view.score_table;
    const current = dockNow();
    setTitle(view.game.title, subtitle(table, view));
    draw(
      notice,
      table.notice,
      () =>
        table.notice &&
        h(
          "div.notice.bar",
          {},
          h("p.grow", {}, prose(table.notice)),
          button("", "OK", () => table.tell("")),
        ),
    );
    if (dock.firstChild !== current.element) fill(dock, current.element);
    current.update();
    last.update();
    last.element.hidden ||= Boolean(aside || table.past);
    const isOver = view.game.status !== "playing";
    const remarks = view.score_table?.rows.map(({ remark }) => remark) ?? [];
    const advice = view.advice.filter((text) => !remarks.includes(text));
    // A board of squares fills the screen, so scores below it would be out of sight.
    const hasScoresOnTop = view.boards.some(({ style }) => style === "squares");
    draw(top, [view.game.players, view.players, view.verdict, advice], () =>
      isOver
        ? drawResult(view)
        : [
            hasScoresOnTop && drawPlayers(view),
            advice.map((text) => h("p.notice", {}, prose(text))),
          ],
    );
    drawBoards(view, current);
    drawScores(view.game.turns || !isOver ? scores : null, isEntering);
    draw(rest, view, () => [
      !view.score_table && (isOver || !hasScoresOnTop) && drawPlayers(view),
      drawTurns(view, open, seek),
      drawRemarks(view, seek, (note) => table.mayRecord && writeNote(table, note.address, note)),
      drawFacts(
        "On the table",
        view.facts.map(({ label, text }) => [label, text]),
      ),
      drawDetails(view),
    ]);
  }

  /** While a line is put together, the boards preview it. @param {Api["View"]} view @param {Dock} current */
  function drawBoards(view, current) {
    const composing = aside ?? (current === docks.line ? { draft: next, dock: docks.line } : null);
    const draft = composing && !composing.draft.isBehindOthers ? composing.draft : null;
    const shown = (draft?.line || draft?.target ? draft.shown?.boards : null) ?? view.boards;
    const onCells = (/** @type {Api["Choices"] | null | undefined} */ choices) =>
      choices?.options.filter(({ cell }) => cell) ?? [];
    const mayChange = draft?.mayStartElsewhere && !onCells(draft.shown).length;
    const offers = onCells(mayChange ? draft.first : draft?.shown);
    const context = {
      players: view.players.players,
      offers,
      pick: composing?.dock.pick ?? (() => {}),
    };
    draw(boards, [shown, offers, context.players.map(({ name }) => name), Boolean(aside)], () =>
      shown.map((board) => drawBoard(board, context)),
    );
  }

  /** @param {Api["ScoreTable"] | null} scores @param {boolean} isEntering */
  function drawScores(scores, isEntering) {
    const active = (isEntering && cells.active?.cell.id) || null;
    const ids = isEntering ? Object.keys({ ...cells.sent, ...cells.typed }) : [];
    const unsaved = Object.fromEntries(ids.map((id) => [id, cells.inWords(id)]));
    const entering = isEntering ? { active, unsaved, choose: docks.pad.choose } : undefined;
    draw(
      sheet,
      [scores, entering],
      () =>
        scores && [
          scores.earlier > 0 && button("wide", "Earlier rows…", () => seek(scores.earlier)),
          drawSheet(scores, entering),
        ],
    );
    if (active !== lastActive)
      sheet
        .querySelector("[aria-pressed=true]")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    lastActive = active ?? "";
  }

  table.onView.add((isOwnDoing) => {
    next.follow(isOwnDoing);
    if (table.view.has_cells) cells.follow();
    if (wantedTurn) table.seek(Number(wantedTurn));
    wantedTurn = "";
  });
  update();
  table.open();
}

/** @param {Table} table */
function trouble({ shutOut, online }) {
  if (shutOut?.status === 401) return "This link does not work any more. Scan a new one.";
  if (shutOut) return sentence(shutOut.detail);
  return !online && "No connection. Reconnecting…";
}

/** @param {Table} table @param {Api["View"]} view */
function subtitle(table, { game, verdict, role }) {
  return dotted(
    table.past
      ? `Turn ${game.turn} of ${game.turns}`
      : game.status === "playing" && verdict.replace(/\.$/, ""),
    game.simulated && "simulated",
    game.voided && "voided",
    role === "spectator" && "watching",
  );
}
