"""A phone in a real browser, driven as a finger would."""

from playwright.sync_api import expect

SMALL_PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

# However busy the machine, taps are as far apart as the test says, and the page does not give up
# on a slow answer.
STEADY_TIME = """{
  let now = 0;
  const stamp = (tap) => {
    Object.defineProperty(tap, "timeStamp", { value: (now += window.msBetweenTaps ?? 1000) });
    window.lastSpot = [tap.clientX, tap.clientY];
  };
  addEventListener("click", stamp, true);
  const wait = setTimeout;
  window.setTimeout = (run, ms) => wait(run, ms > 2000 ? 10 * ms : ms);
}"""

# What would make a screen hard to use, as a list of complaints.
FAULTS = """() => {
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
        self.page, self.taps = page, 0
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(STEADY_TIME)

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
        for wanted in controls:
            self.control(wanted).tap()
            self.taps += 1

    def double_tap(self, wanted, between):
        """The second tap lands on the same spot, once `between()` has seen the first one work."""
        self.tap(wanted)
        between()
        self.page.evaluate("window.msBetweenTaps = 150")
        self.page.touchscreen.tap(*self.page.evaluate("window.lastSpot"))
        self.page.evaluate("delete window.msBetweenTaps")

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).last.fill(text)

    def shows(self, selector, text):
        """With a list, the elements have just those texts."""
        found = expect(self(selector))
        found.to_have_text(text) if isinstance(text, list) else found.to_contain_text(text)

    def lacks(self, selector):
        expect(self(selector)).to_have_count(0)

    def double_the_text(self):
        """As the browser's own setting does."""
        self._devtools = self.page.context.new_cdp_session(self.page)
        self._devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def go_offline(self, offline=True):
        self.page.context.set_offline(offline)

    def faults(self):
        return self.page.evaluate(FAULTS)
