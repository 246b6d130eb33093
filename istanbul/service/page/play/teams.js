// Teams in a form. One that nobody has named is called after its members once it is saved.

const UNNAMED = "\u0000";

/** @param {string} team */
export const givenName = (team) => (team.startsWith(UNNAMED) ? "" : team);

/** @param {Api["Person"][]} people */
export const teamsOf = (people) =>
  [...new Set(people.map(({ team }) => team).filter(Boolean))].sort();

/** @param {Api["Person"][]} people @param {string} team */
const byMembers = (people, team) =>
  people
    .filter((each) => each.team === team)
    .map(({ name }) => name)
    .join(" & ");

/** Partners sit apart. With a count of 0 there are no teams. @param {Api["Person"][]} people @param {number} count */
export function dealTeams(people, count) {
  people.forEach((person, index) => (person.team = count ? UNNAMED + (index % count) : ""));
}

/** The team after a person's own, or at the end a new one. @param {Api["Person"][]} people @param {Api["Person"]} person @param {number} most */
export function nextTeam(people, person, most) {
  const teams = teamsOf(people);
  const isAlone = people.every((each) => each === person || each.team !== person.team);
  const fresh = people.map((_, index) => UNNAMED + index).find((team) => !teams.includes(team));
  return (
    teams[teams.indexOf(person.team) + 1] ?? (isAlone || teams.length >= most ? teams[0] : fresh)
  );
}

/** The smallest team, for somebody who joins. @param {Api["Person"][]} people */
export function smallestTeam(people) {
  const size = (/** @type {string} */ team) => people.filter((each) => each.team === team).length;
  return teamsOf(people).sort((a, b) => size(a) - size(b))[0] ?? "";
}

/** @param {Api["Person"][]} people */
export function forForm(people) {
  const teams = teamsOf(people);
  const unnamed = (/** @type {string} */ team) =>
    team === byMembers(people, team) ? UNNAMED + teams.indexOf(team) : team;
  return people.map((person) => ({ ...person, team: person.team && unnamed(person.team) }));
}

/** @param {Api["Person"][]} people */
export function forSaving(people) {
  return people.map((person) => ({
    ...person,
    team: person.team && (givenName(person.team) || byMembers(people, person.team)),
  }));
}
