// The rows that this phone can fill: the service's, and while entries wait, those that follow.

/** Rounds and turns are numbered; boxes and categories are named. @param {Api["TableRow"]} row */
export const isNumbered = ({ key }) => /^\d+$/.test(key);

/** A cell's id starts with its row's key. @param {string} id */
export const rowKeyOf = (id) => id.slice(0, id.indexOf("/"));

/** @param {string} id @param {string} key */
export const inRow = (id, key) => key + id.slice(id.indexOf("/"));

/** @param {Api["TableRow"]} row */
export const cellsOf = ({ naming, facts, cells }) => [
  ...(naming ? [naming] : []),
  ...facts,
  ...cells.flat(),
];

/** The numbered row that is being played. @param {Api["TableRow"][]} rows */
export const openRow = (rows) =>
  rows.findLast(
    (row) => isNumbered(row) && ["current", "blank"].includes(row.kind) && cellsOf(row).length > 0,
  );

/**
 * @param {Api["ScoreTable"]} table @param {Texts} sent Cells that wait in the outbox.
 * @param {Texts} typed
 * @returns {Api["ScoreTable"]}
 */
export function withRowsAhead(table, sent, typed) {
  const open = openRow(table.rows);
  if (!open) return table;
  const isSettled = (/** @type {Api["TableRow"]} */ row) =>
    cellsOf(row).some(({ id }) => id in sent) &&
    (open.kind === "blank" ||
      cellsOf(row).every((cell) => !cell.control?.required || cell.text || sent[cell.id]));
  const reached = Math.max(
    ...Object.keys({ ...sent, ...typed }).map((id) => Number(rowKeyOf(id)) || 0),
  );
  /** @type {Api["TableRow"][]} */
  const ahead = [];
  for (let row = open; isSettled(row) || Number(row.key) < reached;)
    ahead.push((row = rowAfter(row)));
  // A sheet may have announced these rows already, by their labels alone.
  const later = table.rows.slice(table.rows.indexOf(open) + 1);
  const announced = later.filter((row) => !cellsOf(row).length).slice(0, ahead.length);
  announced.forEach(({ label }, index) => (ahead[index].label = label));
  const rows = table.rows.filter((row) => !announced.includes(row));
  return { ...table, rows: rows.flatMap((row) => (row === open ? [row, ...ahead] : [row])) };
}

/** The same fields, without what only the service can know. @param {Api["TableRow"]} row @returns {Api["TableRow"]} */
function rowAfter(row) {
  const key = `${Number(row.key) + 1}`;
  /** @param {Api["TableCell"]} cell @returns {Api["TableCell"]} */
  function emptied(cell) {
    const open =
      cell.control?.kind === "number" ? { choices: [], lowest: null, highest: null } : {};
    const control = cell.control && { ...cell.control, ...open, offered: "" };
    const blank = { text: "", shown: "", compact: "", turn: 0, flagged: false };
    return { ...cell, ...blank, id: inRow(cell.id, key), control };
  }
  return {
    ...row,
    ...{ key, label: row.label === row.key || row.naming ? key : "next", kind: "blank", turn: 0 },
    ...{ remark: "", told: "", dealer: 0, mover: 0, flags: [], notes: [] },
    naming: row.naming && emptied(row.naming),
    facts: row.facts.map(emptied),
    cells: row.cells.map((group) => group.map(emptied)),
  };
}

/** Every cell that can be filled, by its id. @param {Api["ScoreTable"]} table */
export function placesIn({ rows, columns }) {
  /** @type {Map<string, Placed>} */
  const places = new Map();
  for (const row of rows) {
    const groups = [row.naming ? [row.naming] : [], row.facts, ...row.cells];
    groups.forEach((cells, index) => {
      const group = cells.filter(({ control }) => control);
      const column = columns[index - 2] ?? null;
      for (const cell of group) places.set(cell.id, { cell, row, column, group });
    });
  }
  return places;
}
