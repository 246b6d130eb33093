// The screens by their name in the address. One that is a tab is also in `TABS` in lib/frame.js.

import { showAgain, showEdit, showNew } from "../play/screens.js";
import { showHome } from "./home.js";
import { showLibrary } from "./library.js";
import { showRecap } from "./recap.js";
import { showReview } from "./review.js";
import { showShelf } from "./shelf.js";
import { showReport, showStatistics } from "./statistics.js";

/** @type {Record<string, Show>} */
export const SCREENS = {
  home: showHome,
  library: showLibrary,
  new: showNew,
  log: showNew,
  again: showAgain,
  edit: showEdit,
  shelf: showShelf,
  recap: showRecap,
  review: showReview,
  statistics: showStatistics,
  report: showReport,
};
