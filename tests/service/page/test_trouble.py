"""Two phones at once, a lost connection, and links."""

from istanbul.game import corrections


def test_a_turn_that_another_phone_recorded_first_goes_to_nobody_else(phone, link, game, lines):
    ann, ben = phone(link("table")["url"]), phone(link("table")["url"])
    ben.tap(("line", "5 "))
    ann.tap(("line", "5 "), "Record")
    ben.shows("footer .notice", "Ann moves to the Post Office")
    assert ben.control("Record").is_disabled()

    ben.tap(("line", "2 "))
    ben.go_offline()
    ben.tap("Record")
    ann.tap(("line", "3 "), "Record")
    ann.shows('[data-address="2"]', "Spice")
    ben.go_offline(False)
    ben.shows(".refused", "Somebody else recorded this first: Ben moves to the Spice Warehouse")
    ben.shows(".refused button", ["Discard it"])
    assert lines() == ["5", "3"]


def test_entries_wait_in_order_through_a_reload_and_are_sent_once(phone, url, game, lines):
    ann = phone("game=g", service_workers="allow")
    ann.control(("line", "3 ")).wait_for()
    # Playwright takes a promise for true, so the wait is for what the promise leaves behind.
    ann.page.wait_for_function(
        "() => (caches.match('page/main.js').then((file) => (window.kept = file)), window.kept)"
    )
    ann.go_offline()
    ann.tap(("line", "3 "), ("line", "4 "), "Record")
    for line in ("2", "5", "6"):
        ann.type("The line", line)
        ann.tap("Record")
    ann.tap("Undo: 6")
    ann.page.reload()
    ann.shows(".banner", "No connection")
    ann.page.goto(f"{url}/#screen=library")
    ann.shows(".waiting li", ["Istanbul: Fruit", "Istanbul: 2", "Istanbul: 5"])
    game.correct(corrections.note("a note touches no turn"))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann.page.route("**/lines", lose_the_answer, times=1)
    ann.go_offline(False)
    ann.lacks(".waiting li")
    assert lines() == ["4", "2", "5"]


def test_half_a_turn_is_never_accepted_offline(phone, archive):
    archive.new("dice", ["Ann", "Ben"], id="g")
    ann = phone("game=g")
    ann.tap(("key", "rrr"))
    ann.go_offline()
    ann.tap(("key", "g"), ("key", "l"))
    ann.shows(".composer .preview", "needs the service")
    assert ann.control("Record").is_disabled()
    ann.go_offline(False)
    ann.shows(".question", "Action 1 of 2")


def test_links_have_names_are_shown_again_and_end_one_by_one(phone, link, game):
    kept, owner = link("table"), phone("game=g")
    owner.tap("Menu", "Share with another phone…")
    owner.type("Whose link is it?", "Gran")
    owner.tap("Link to watch")
    address = owner.page.get_by_label("The link", exact=True).input_value()
    owner.tap(f"Show Link {kept['id']}")
    owner.shows(".code", kept["id"])
    assert owner.page.get_by_label("The link", exact=True).input_value() == kept["url"]
    gran = phone(address)
    game.add("2")
    gran.shows(".last", "Fabric Warehouse")
    gran.lacks("footer button:visible")
    owner.tap("Revoke Gran")
    gran.shows(".banner", "does not work any more")
    owner.shows("dialog .row .grow", f"Link {kept['id']}")
    assert owner.faults() == []


def test_a_phone_that_slept_says_so_and_catches_up(phone, link, game):
    ann, hanging = phone("about:blank#"), []
    ann.page.clock.install()
    ann.page.route("**/stream", lambda route: hanging.append(route), times=1)
    with ann.page.expect_request("**/stream"):
        ann.page.goto(link("spectator")["url"])
    game.add("2")
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 60)
    ann.shows(".banner", "No connection")
    ann.page.clock.resume()
    ann.shows(".last", "Fabric Warehouse")


def test_without_the_service_the_first_screen_still_leads_back_to_the_game(phone, game):
    ann = phone()
    ann.tap("Istanbul*", ("line", "2 "))
    ann.go_offline()
    ann.tap("Record", "Back", "Istanbul*")
    ann.shows(".last", "Sending")
