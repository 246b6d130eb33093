// A game night or a year in short, and the page of it to send to the group.

import { drawChart } from "../draw/chart.js";
import { drawSides } from "../draw/game-card.js";
import { drawFigures, drawRanking, drawTable } from "../draw/tables.js";
import { goInstead, hashOf } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { button, fill, h, section } from "../lib/dom.js";
import { frame, loadInto } from "../lib/frame.js";
import { iconButton } from "../lib/icons.js";
import { counted, dotted, figures, own, prose } from "../lib/text.js";

/** @param {Api["PlayResult"]} play */
function result({ game_id: game, title, remarks, sides }) {
  return h(
    "a.game.card",
    { href: hashOf({ game }) },
    h("b", {}, own(title)),
    drawSides(sides),
    h("small", {}, dotted(...remarks)),
  );
}

/** @param {Api["Claim"]} claim */
function claim({ text, detail, game_id: game }) {
  const words = h("span.grow", {}, prose(text), h("small", {}, prose(detail)));
  return game ? h("a.row", { href: hashOf({ game }) }, words) : h("div.row", {}, words);
}

/** Columns with nothing in them are left out. @param {string[]} header @param {unknown[][]} rows */
function standings(header, rows) {
  const isUsed = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    rows.some((row) => row[index] !== null);
  const texts = rows.map((row) => row.filter(isUsed).map((cell) => `${cell ?? ""}`));
  return rows.length > 0 && drawTable(header.filter(isUsed), texts);
}

/** @param {Api["Recap"]} recap */
function tables({ people, more_people: more, leagues }) {
  const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });
  const everyone = people.map(({ name, plays, wins, rating, change }) => {
    return [name, plays, wins, rating, change === null ? null : figures(signed.format(change))];
  });
  const league = (/** @type {Api["League"]} */ { name, standings: ranked }) => {
    const rows = ranked.map((each) => [each.player, each.plays, each.wins, each.points]);
    return section(own(name), standings(["player", "plays", "wins", "points"], rows));
  };
  return [
    section(
      "Players",
      standings(["player", "plays", "wins", "rating", "change"], everyone),
      more > 0 && h("p.muted", {}, `And ${counted(more, "more player")}.`),
    ),
    leagues.map(league),
  ];
}

/** Browsers share files only over HTTPS. Elsewhere it is saved, to be sent from there. @param {File} file */
function send(file) {
  if (navigator.canShare?.({ files: [file] }))
    return navigator.share({ files: [file] }).catch(() => {});
  return h("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @type {Show} */
export function showRecap(root, { period }, signal) {
  const { main, footer, setTitle } = frame(root, signal, { title: "Recap", back: {} });
  /** @param {string | null} to */
  const turnTo = (to) => () => goInstead({ screen: "recap", period: to ?? "" });

  loadInto(main, async () => {
    /** @type {Api["SendableRecap"]} */
    const { recap, rankings, charts, page } = await ask("recap", { period });
    const file = new File([page], `recap-${recap.period}.html`, { type: "text/html" });
    const year = recap.since.slice(0, 4);
    setTitle(recap.title, recap.subtitle);
    const bar = h(
      "div.bar.padded",
      {},
      iconButton("back", "Earlier", turnTo(recap.earlier), { disabled: !recap.earlier }),
      iconButton("forward", "Later", turnTo(recap.later), { disabled: !recap.later }),
      recap.period !== year && button("", `All ${year}`, turnTo(year)),
      button("primary.grow", "Send", () => send(file)),
    );
    fill(footer, bar);
    return [
      drawFigures(recap.figures),
      recap.results.map(result),
      rankings.map((each) => drawRanking(each, (title) => hashOf({ screen: "statistics", title }))),
      charts.map(drawChart),
      recap.sections.map(({ title, claims }) =>
        section(title, h("div.rows", {}, claims.map(claim))),
      ),
      tables(recap),
      h("p.muted", {}, prose(recap.basis)),
    ];
  });
}
