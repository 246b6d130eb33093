// The people of a play: who sits where, in which team, and with what result.

import { badge } from "../draw/seats.js";
import { dialog } from "../lib/dialog.js";
import { button, field, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { dotted, figures, own } from "../lib/text.js";
import { pickName } from "./picker.js";
import { givenName, nextTeam, smallestTeam, teamsOf } from "./teams.js";

const MOST_OFFERED = 8;

/**
 * @typedef {object} Seating
 * @property {Api["Play"]} play
 * @property {boolean} hasResults Whether scores and winners are asked for.
 * @property {number} mostTeams
 * @property {number} scoring The index of the person whose score is being typed, or -1.
 * @property {(index: number) => void} score
 * @property {() => void} changed
 */

/** @param {Seating} seating @param {Api["Suggestion"][]} known */
export function drawPeople(seating, known) {
  const { players } = seating.play;
  /** @param {string} name */
  function add(name) {
    if (name === "Guest" || players.every((each) => each.name !== name)) {
      players.push({
        name,
        score: "",
        team: smallestTeam(players),
        role: "",
        started: false,
        won: false,
      });
    }
    seating.changed();
  }
  const absent = known.filter(({ name }) => players.every((each) => each.name !== name));
  const offer = (/** @type {string} */ name) =>
    button("chip", [icon("plus"), own(name)], () => add(name), { "aria-label": `Add ${name}` });
  const other = button("chip", known.length ? "Somebody else…" : "Add a player…", () =>
    pickName("A name", { kind: "person" }, ({ name }) => add(name)),
  );
  return [
    players.length > 0 &&
      h(
        "div.rows",
        {},
        players.map((person, index) => row(seating, person, index)),
      ),
    h(
      "div.chips",
      {},
      absent.slice(0, MOST_OFFERED).map(({ name }) => offer(name)),
      other,
      offer("Guest"),
    ),
  ];
}

/** @param {Seating} seating @param {Api["Person"]} person @param {number} index */
function row(seating, person, index) {
  const { play, changed } = seating;
  const { name, team, role, started, won, score } = person;
  const letter = String.fromCharCode(65 + teamsOf(play.players).indexOf(team));
  const about = dotted(givenName(team), role, started && "starts");
  function toggleWon() {
    for (const each of play.players)
      if (each === person || (team && each.team === team)) each.won = !won;
    changed();
  }
  const switchTeam = () => (
    (person.team = nextTeam(play.players, person, seating.mostTeams)),
    changed()
  );
  return h(
    "div.row.person",
    {},
    button(
      "who.grow",
      [badge(index + 1, `${index + 1}`), h("span", {}, own(name), h("small", {}, own(about)))],
      () => openPerson(seating, person),
      {
        "aria-label": `${name}: role and seat`,
      },
    ),
    team &&
      button("team", letter, switchTeam, {
        "aria-label": `${name}: team ${letter}`,
        "data-repeats": "team",
      }),
    seating.hasResults && [
      !play.cooperative && iconButton("star", `${name} won`, toggleWon, { "aria-pressed": won }),
      button(
        `score.${score ? "" : "hint"}`,
        figures(score) || "score",
        () => seating.score(index),
        {
          "aria-label": `${name}'s score: ${score || "none"}`,
          "aria-pressed": seating.scoring === index,
        },
      ),
    ],
    iconButton("close", `Remove ${name}`, () => (play.players.splice(index, 1), seating.score(-1))),
  );
}

/** @param {Seating} seating @param {Api["Person"]} person */
function openPerson({ play, changed }, person) {
  const { players, title } = play;
  const index = players.indexOf(person);
  dialog(person.name, (close) => {
    const item = (/** @type {string} */ label, /** @type {() => unknown} */ run) =>
      button("row", label, () => (close(), run(), changed()));
    const moveBy = (/** @type {number} */ step) => () =>
      players.splice(index + step, 0, ...players.splice(index, 1));
    const choose =
      (
        /** @type {string} */ label,
        /** @type {string} */ kind,
        /** @type {"name" | "role"} */ what,
      ) =>
      () =>
        pickName(
          label,
          { kind, title: what === "role" ? title : "" },
          ({ name }) => ((person[what] = name), changed()),
        );
    const { started } = person;
    const mates = players.filter(({ team }) => team === person.team);
    const unnamed = person.team;
    const teamName = h("input", {
      type: "text",
      value: givenName(person.team),
      maxLength: 200,
      dir: "auto",
    });
    teamName.oninput = () => (
      mates.forEach((each) => (each.team = teamName.value.trim() || unnamed)),
      changed()
    );
    const items = [
      item(
        person.role ? "Another role or colour…" : "Role or colour…",
        choose("A role or colour", "role", "role"),
      ),
      person.role && item("No role", () => (person.role = "")),
      item(started ? "Did not start" : "Starts the game", () =>
        players.forEach((each) => (each.started = each === person && !started)),
      ),
      index > 0 && item("Sit one seat earlier", moveBy(-1)),
      index < players.length - 1 && item("Sit one seat later", moveBy(1)),
      item("This is somebody else…", choose("A name", "person", "name")),
    ];
    return [h("div.rows", {}, items), person.team && field("The team's name", teamName)];
  });
}
