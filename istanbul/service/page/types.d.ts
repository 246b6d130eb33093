// Names that every script may use in its annotations. `npm run check` makes openapi.d.ts.

type Api = import("../../../node_modules/.cache/openapi.d.ts").components["schemas"];
type Child = Node | string | false | null | undefined | 0 | Child[];
type Texts = Record<string, string>;

type ElementOf<Selector extends string> = Selector extends `${infer Tag}.${string}`
  ? ElementOf<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;

/** Draws a screen in `root`. `signal` is aborted when the user leaves it. */
type Show = (root: HTMLElement, address: Texts, signal: AbortSignal) => void;

/** A write that waits on this phone. `game` is null for one that makes a game. */
interface Entry {
  key: string;
  game: string | null;
  title: string;
  path: string;
  body: Record<string, any>;
  what: string;
  tried?: boolean;
  undoes?: string;
  refusal?: Api["Problem"];
}

/** A cell of the score table, with where it stands. */
interface Placed {
  cell: Api["TableCell"];
  row: Api["TableRow"];
  column: Api["TableColumn"] | null;
  group: Api["TableCell"][];
}

/** A dock is the part of a game's screen under the thumb. */
interface Dock {
  element: HTMLElement;
  update: () => void;
}
