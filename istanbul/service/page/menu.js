// The things that are not done every turn: typing, notes, corrections, finishing and sharing.

import { button, capital, dialog, field, fill, form, h, notationInput, own } from "./dom.js";

export function openMenu(table) {
  const { game, lines, redo, role } = table.now;
  const free = table.mayRecord && !table.unsent.length;
  dialog(game.title, (close) => {
    const item = (label, run) => button("item", label, () => (close(), run()));
    return [
      free && item("Type a line…", () => typeLine(table)),
      free && item("Add a note…", () => addNote(table)),
      free &&
        lines.length > 0 &&
        item("Correct the last line…", () => correct(table, lines.at(-1))),
      free && redo && item(`Redo: ${redo}`, () => table.redo()),
      free && game.status === "playing" && item("Finish the game…", () => finish(table)),
      role === "owner" && item("Share with another phone…", () => share(table)),
      item("All games", () => (location.hash = "")),
      game.places.length > 0 &&
        h(
          "p.muted",
          {},
          "On the board, large discs are merchants, small ones assistants, and squares family members. Dark tiles are figures, by initial.",
        ),
    ];
  });
}

/** The dialogs note the seq when they open, so that they never write to a game that moved on. */
const asOfNow = (table) => ({ expected_seq: table.now.game.seq });

function typeLine(table) {
  const [seen, input, examples] = [
    asOfNow(table),
    notationInput({ required: true, autofocus: true }),
    h("dl.examples"),
  ];
  table.api.get("rulesets").then(
    ({ rulesets }) => {
      const known = rulesets.find(({ name }) => name === table.now.game.ruleset)?.examples ?? {};
      fill(
        examples,
        Object.entries(known).map(([line, meaning]) =>
          h("div", {}, h("dt", {}, line), h("dd", {}, meaning)),
        ),
      );
    },
    () => {},
  );
  dialog("Type a line", (close) => {
    const submit = () => (
      close(),
      table.write("lines", { ...seen, line: input.value }, { what: input.value })
    );
    return [form("Record", submit, field("Notation", input)), examples];
  });
}

function addNote(table) {
  const { turn } = table.shown.game;
  const text = h("textarea", {
    required: true,
    autofocus: true,
    rows: 3,
    maxLength: 20000,
    dir: "auto",
  });
  dialog(turn ? `A note on turn ${turn}` : "A note on the game", (close) => {
    const submit = () => {
      close();
      table.write(
        "notes",
        { expected_seq: null, turn, text: text.value },
        { what: text.value, done: "Noted." },
      );
    };
    return form("Save", submit, field("Note", text));
  });
}

export function correct(table, line) {
  const seen = { ...asOfNow(table), turn: line.address };
  const input = notationInput({ required: true, value: line.notation });
  const reseat = h("input", { type: "checkbox", checked: true });
  dialog(`Correct turn ${line.address}`, (close) => {
    const send = (fields, what, done) => (
      close(),
      table.write("corrections", { ...seen, ...fields }, { what, done })
    );
    const turn = `turn ${line.address}`;
    const fix = () => send({ type: "fix", line: input.value }, input.value, `Corrected ${turn}.`);
    const insert = () =>
      send(
        { type: "insert", line: input.value, reseat: reseat.checked },
        input.value,
        `Inserted ${turn}.`,
      );
    const strike = () =>
      send({ type: "strike", reseat: reseat.checked }, `removing ${turn}`, `Removed ${turn}.`);
    return [
      h("p.muted", {}, line.sentence, " The later turns are kept."),
      form("Replace it", fix, field("Notation", input)),
      h(
        "div.pair",
        {},
        button("item", "Insert before it", insert),
        button("item", "Remove it", strike),
      ),
      table.now.seated &&
        h(
          "label.check.muted",
          {},
          reseat,
          "On inserting or removing, pass the later turns on to keep the seat order",
        ),
    ];
  });
}

function finish(table) {
  const [seen, { players }] = [asOfNow(table), table.now.game];
  const boxes = players.map(() => h("input", { type: "checkbox" }));
  dialog("Finish the game", (close) => {
    const send = (fields, done) => (
      close(),
      table.write(
        "corrections",
        { ...seen, type: "finish", ...fields },
        { what: "finishing", done },
      )
    );
    const winners = () =>
      players.filter((_, index) => boxes[index].checked).map(({ name }) => name);
    return [
      form(
        "Finish",
        () => send({ winners: winners() }, "The game is finished."),
        h("p.muted", {}, "The position decides who won, unless you tick the winners."),
        players.map((player, index) => h("label.check", {}, boxes[index], own(player.name))),
      ),
      button("item", "Abandon it, with no winner", () =>
        send({ abandoned: true }, "The game is abandoned."),
      ),
    ];
  });
}

const ROLES = { table: "records this game", spectator: "only watches" };

function share({ api }) {
  const [made, inForce, error] = [h("div.made"), h("div.links"), h("p.error", { role: "alert" })];
  const path = `${api.base}/links`;
  const attempt = (work) => async () => {
    try {
      await work();
      const { links } = await api.get(path);
      fill(inForce, links.length > 0 && h("h2", {}, "Links in force"), links.map(row));
      fill(error);
    } catch (failure) {
      fill(error, capital(failure.message));
    }
  };
  const grant = (role) =>
    attempt(async () => {
      const link = await api.request("POST", path, { body: { role } });
      const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link.url).hostname);
      fill(
        made,
        h("img", { src: link.qr, alt: "The link as a QR code" }),
        h("p", {}, `Whoever scans this ${ROLES[role]}.`),
        isLocal && h("p.error", {}, "Phones cannot reach this address. Serve with --host 0.0.0.0."),
        h("input", {
          readOnly: true,
          value: link.url,
          "aria-label": "The link",
          onfocus: (event) => event.target.select(),
        }),
      );
    });
  function row(link) {
    const revoke = attempt(async () => {
      await api.request("DELETE", `${path}/${link.id}`);
      fill(made);
    });
    const when = new Date(link.created_at).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h(
      "div.link",
      {},
      h("span", {}, `${capital(link.role)} link`, h("small", {}, when)),
      button("", "Revoke", revoke),
    );
  }
  const buttons = h(
    "div.pair",
    {},
    button("primary", "Table link", grant("table")),
    button("", "Spectator link", grant("spectator")),
  );
  dialog("Share", () => [buttons, error, made, inForce]);
  attempt(() => {})();
}
