// The second tap of a double tap must not press what the first one has put under the finger.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** A button with `data-repeats` may be pressed again at once, while that value stays the same. */
export function guardAgainstDoubleTaps() {
  let last = { time: -Infinity, x: 0, y: 0, repeats: "" };
  /** @param {MouseEvent} event */
  function judge(event) {
    const { timeStamp: time, clientX: x, clientY: y, target } = event;
    // A click without a count comes from a keyboard, and a label passes its own on to its input.
    if (!event.detail || !(target instanceof Element) || target.closest("label, input")) return;
    const repeats = target.closest("[data-repeats]")?.getAttribute("data-repeats") ?? "";
    const isDouble =
      time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    if (isDouble && !(repeats && repeats === last.repeats)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time, x, y, repeats };
  }
  addEventListener("click", judge, { capture: true });
}
