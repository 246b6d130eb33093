// The list of games, starting a new one, and signing in.

import { Api, keepToken, linkedGames, newKey } from "./api.js";
import { button, capital, dialog, field, fill, form, h, own } from "./dom.js";
import { load, save } from "./store.js";

const PAGE = 30;
// The first list after a large import has to fill the cache.
const PATIENCE = { patience: 300000 };
// A title remembers these, unless a request states them.
const REMEMBERED = ["lowest_wins", "cooperative"];
const api = new Api();
const hashOf = (game) => `#${new URLSearchParams({ game })}`;

/** Shows the games in `root`, and gives the function that leaves them. */
export function showLibrary(root) {
  document.title = "istanbul";
  const header = h(
    "header",
    {},
    h("img", { src: "page/icon.svg", alt: "" }),
    h("div.title", {}, h("h1", {}, "Games")),
  );
  const list = h("div.games", {}, h("p.muted", {}, "Loading…"));
  let [asked, timer] = [0, null];
  const search = h("input", {
    type: "search",
    placeholder: "Search players and titles",
    maxLength: 200,
    "aria-label": "Search",
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(() => loadGames([]), 300);
    },
  });

  async function loadGames(known) {
    const mine = ++asked;
    try {
      const page = await api.get(
        "games",
        { search: search.value, limit: PAGE, offset: known.length },
        PATIENCE,
      );
      if (mine !== asked) return;
      const games = [...known, ...page.games];
      fill(
        list,
        page.warnings.map((text) => h("p.advice", {}, text)),
        games.map(gameCard),
        !games.length && h("p.muted", {}, search.value ? "No game matches." : "No games yet."),
        games.length < page.total && button("item", "More games", () => loadGames(games)),
      );
    } catch (error) {
      if (mine !== asked) return;
      if (error.problem?.status === 401 || error.problem?.status === 403) signIn();
      else
        fill(
          list,
          h("p.error", {}, capital(error.message)),
          button("item", "Try again", () => loadGames(known)),
        );
    }
  }

  function showGames() {
    const start = h("div.bar", {}, button("primary.wide", "New game", newGame));
    fill(root, header, h("main", {}, search, list), h("footer", {}, h("div.dock", {}, start)));
    loadGames([]);
  }

  function signIn() {
    const token = h("input", { type: "password", required: true, autocomplete: "off" });
    async function submit() {
      keepToken(token.value.trim());
      await api.get("games", { limit: 1 }, PATIENCE).catch((error) => {
        save("owner", null);
        throw error.problem ? new Error("that is not the owner's token") : error;
      });
      showGames();
    }
    const linked = linkedGames().map((id) =>
      h("a.game", { href: hashOf(id) }, h("b", {}, own(id))),
    );
    const help = h(
      "p",
      {},
      "To join a game, scan its QR code. To see all the games, open the link that istanbul serve shows, or enter the token.",
    );
    fill(
      root,
      header,
      h(
        "main",
        {},
        h("div.games", {}, linked),
        help,
        form("Open", submit, field("The owner's token", token)),
      ),
    );
  }

  if (load("owner")) showGames();
  else signIn();
  return () => {
    clearTimeout(timer);
    asked += 1;
  };
}

function gameCard(game) {
  const outcome = game.winners.length ? `★ ${game.winners.join(", ")}` : game.status;
  return h(
    `a.game.${game.status}`,
    { href: hashOf(game.id) },
    h("span.top", {}, h("b", {}, own(game.title)), h("small", {}, game.played_on)),
    h("span", {}, own(game.players.join(", "))),
    h(
      "small",
      {},
      [
        game.status === "playing" ? `playing · turn ${game.turns}` : outcome,
        game.simulated && "simulated",
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

function rememberedControl({ name, meaning }) {
  const answers = { "": "As the title was last played", yes: "Yes", no: "No" };
  const select = h(
    "select",
    {},
    Object.entries(answers).map(([value, label]) => h("option", { value }, label)),
  );
  return { name, row: field(meaning, select), value: () => select.value };
}

function showNotices(notices) {
  dialog("How it is won", (close) => [
    notices.map((text) => h("p", {}, own(text))),
    button("primary", "OK", close),
  ]);
}

function newGame() {
  const last = load("new-game") ?? {};
  const ruleset = h("select", { required: true, onchange: showOptions });
  const players = h("input", {
    type: "text",
    required: true,
    value: last.players ?? "",
    placeholder: "Ann, Ben, Cy",
    autocapitalize: "words",
    dir: "auto",
  });
  const title = h("input", { type: "text", maxLength: 200, dir: "auto" });
  const options = h("details", { hidden: true });
  let [rulesets, controls] = [[], []];

  function showOptions() {
    const rules = rulesets[ruleset.selectedIndex];
    title.placeholder = rules.title;
    controls = rules.options.map((option) => {
      if (REMEMBERED.includes(option.name)) return rememberedControl(option);
      const isSwitch = ["yes", "no"].includes(option.default);
      const input = h(
        "input",
        isSwitch
          ? { type: "checkbox", checked: option.default === "yes" }
          : { type: "text", placeholder: option.default, autocapitalize: "off" },
      );
      const row = isSwitch
        ? h("label.check", {}, input, option.meaning)
        : field(option.meaning, input);
      return {
        name: option.name,
        row,
        value: () => (isSwitch ? input.checked : input.value.trim()),
      };
    });
    fill(
      options,
      h("summary", {}, "Options"),
      controls.map(({ row }) => row),
    );
    options.hidden = !controls.length;
  }

  const keys = new Map();
  async function submit() {
    const names = players.value.split(/[,،]/.test(players.value) ? /[,،]/ : /\s+/);
    const body = {
      ruleset: ruleset.value,
      players: names.map((name) => name.trim()).filter(Boolean),
      title: title.value.trim() || null,
      options: Object.fromEntries(
        controls.map(({ name, value }) => [name, value()]).filter(([, value]) => value !== ""),
      ),
    };
    // Trying the same game again, after an answer was lost, must not start it twice.
    const text = JSON.stringify(body);
    if (!keys.has(text)) keys.set(text, newKey());
    const game = await api.request("POST", "games", { body, key: keys.get(text), patience: 30000 });
    save("new-game", { ruleset: ruleset.value, players: players.value });
    // Only once the game is shown, which closes any dialog.
    if (game.notices) addEventListener("hashchange", () => showNotices(game.notices), { once: true });
    location.hash = hashOf(game.id);
  }

  const fields = [
    field("Game", ruleset),
    field("Players, in seat order", players),
    field("Title, if it is another", title),
    options,
  ];
  const sheet = form("Start", submit, fields);
  dialog("New game", () => sheet);
  api.get("rulesets").then(
    (answer) => {
      rulesets = answer.rulesets;
      fill(
        ruleset,
        rulesets.map((rules) =>
          h("option", { value: rules.name, selected: rules.name === last.ruleset }, rules.title),
        ),
      );
      showOptions();
    },
    (error) => fill(sheet.querySelector(".error"), capital(error.message)),
  );
}
