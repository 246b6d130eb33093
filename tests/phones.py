"""A phone in a real browser, driven as a finger would."""

import math
import time

from playwright.sync_api import expect

SMALL_PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=4_000)

# What would make a screen hard to use, as a list of complaints.
_FAULTS = """() => {
  const faults = [], scope = document.querySelector("dialog[open]") ?? document.body;
  for (const each of scope.querySelectorAll("button, a, input, select, textarea, summary")) {
    if (!each.checkVisibility()) continue;
    const target = each.closest("label") ?? each, box = target.getBoundingClientRect();
    const name = (each.getAttribute("aria-label") ?? target.textContent).trim();
    if (!name) faults.push(`no name: ${each.outerHTML}`);
    if (Math.min(box.width, box.height) < 43.5) faults.push(`small: ${name}`);
  }
  for (const each of scope.querySelectorAll("*")) {
    const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!hasText || !each.checkVisibility()) continue;
    const style = getComputedStyle(each);
    if (parseFloat(style.fontSize) < 12) faults.push(`tiny: ${each.textContent}`);
    if (each.clientWidth && each.scrollWidth > each.clientWidth + 2)
      faults.push(`cut off: ${each.textContent}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  return faults;
}"""


class Phone:
    def __init__(self, page):
        self.page, self.taps, self._last = page, 0, (0, (0, 0))
        page.set_default_timeout(4_000)

    def __call__(self, selector):
        return self.page.locator(selector)

    def control(self, wanted):
        """By its name, or with '*' a part of it, or by a pair such as ("line", LINE)."""
        if isinstance(wanted, tuple):
            return self(f'[data-{wanted[0]}="{wanted[1]}"]').last
        scope = self("#app, dialog[open]").last
        named = {"name": wanted.removesuffix("*"), "exact": not wanted.endswith("*")}
        return scope.get_by_role("button", **named).or_(scope.get_by_role("link", **named)).first

    def tap(self, *controls):
        """One after the other, never so quickly that two make a double tap."""
        for wanted in controls:
            control = self.control(wanted)
            expect(control).to_be_enabled()
            box = control.evaluate(
                "each => (each.scrollIntoView({block: 'nearest'}), each.getBoundingClientRect())"
            )
            spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            then, last_spot = self._last
            if math.dist(spot, last_spot) < 40:
                time.sleep(max(0, then + 0.42 - time.monotonic()))
            control.tap()
            self.taps, self._last = self.taps + 1, (time.monotonic(), spot)

    def double_tap(self, wanted):
        time.sleep(0.42)
        box = self.control(wanted).bounding_box()
        for _ in range(2):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(0.15)
        time.sleep(0.42)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).last.fill(text)

    def shows(self, selector, text):
        """With a list, the elements have just those texts."""
        found = expect(self(selector))
        found.to_have_text(text) if isinstance(text, list) else found.to_contain_text(text)

    def lacks(self, selector):
        expect(self(selector)).to_have_count(0)

    def go_offline(self, offline=True):
        self.page.context.set_offline(offline)

    def faults(self):
        return self.page.evaluate(_FAULTS)
