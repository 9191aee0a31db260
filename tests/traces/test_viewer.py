import webbrowser

import pytest

from broodmind.traces import Trace
from support import story as s
from support.browser import chromium_path
from support.story import Story

HOSTILE = "</script><img src=x>$a"


@pytest.fixture(scope="module")
def both_sides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("viewer")
    ours, theirs = Story(folder, opponent=HOSTILE).trace_to(folder / "both.trace"), Story(folder)
    theirs.tracer = ours.tracer.beside(theirs.player, {"player": "Second", "map": HOSTILE})
    for _ in range(200):
        ours.step(), theirs.step()
    theirs.tracer.close("win")
    return Trace(ours.play())


@pytest.fixture(scope="module")
def tab(both_sides):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not chromium_path():
        pytest.skip("needs Chromium on the PATH, or named by BROODMIND_CHROMIUM")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 1280, "height": 800}, offline=True)
        page.address = both_sides.view().save(both_sides.path.with_suffix(".html")).as_uri()
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("console", lambda message: page.faults.append(message.text))
        page.on("request", lambda it: it.url.startswith("file:") or page.faults.append(it.url))
        yield page
        browser.close()


@pytest.fixture
def visit(tab):
    def go(fragment):
        tab.goto("about:blank")
        tab.goto(f"{tab.address}#{fragment}")
        tab.wait_for_selector("body[data-ready]")
        return tab

    yield go
    assert tab.faults == []


def settled(page):
    page.wait_for_function("() => !viewer.request")
    return page


def frame_of(page):
    return int(settled(page).inner_text("#clock").split()[-1])


def marks(page):
    return settled(page).evaluate(
        "viewer.map.marks.map((m) => [m.unit.id, m.style.label, m.x, m.y])"
    )


def test_a_belief_opens_its_chain_whose_steps_jump_and_the_address_keeps_it(visit, both_sides):
    page = visit("frame=3300")
    page.click("#inferred >> text=factory?")
    steps = settled(page).locator("#why .row span").all_inner_texts()
    chain = [step.claim for step in both_sides.why("factory", 3300).walk()]
    assert [step.removeprefix("because ") for step in steps] == chain
    page.click("#why >> text=seen by overlord 900")
    assert frame_of(page) == s.MEETING
    page.wait_for_function("() => location.hash.includes('frame=3000')")
    page.reload()
    page.wait_for_selector("#why >> text=seen by overlord 900")
    assert frame_of(page) == s.MEETING


def test_the_map_tells_beliefs_from_the_truth_and_units_can_be_clicked(visit, both_sides):
    page = visit("frame=3300")
    assert [label for id, label, *_ in marks(page) if id >= s.VULTURE] in (
        ["remembered"], ["gone, at a guess"],
    )  # fmt: skip
    page.keyboard.press("t")
    assert {id for id, label, *_ in marks(page) if label == "truth"} == {s.VULTURE, s.FACTORY}
    before = page.locator("#map").screenshot()
    page.keyboard.press("f")
    assert settled(page).locator("#map").screenshot() != before
    x, y = next(place for id, _, *place in marks(page) if id == s.OVERLORD)
    page.click("#map", position={"x": x, "y": y})
    mind = settled(page).inner_text("#mind")
    (belief,) = both_sides.mind(s.OVERLORD, 3300).beliefs
    assert "OVERLORD 900" in mind and belief.claim in mind
    page.keyboard.press("+")
    assert next(place for id, _, *place in marks(page) if id == s.OVERLORD) != [x, y]


def test_the_tree_shows_mail_and_an_agents_goals_and_rules(visit):
    page = visit(f"frame={s.RETURNS + 30}")
    assert "captain to zergling 901 and 3 more: charge" in page.inner_text("#mail")
    assert page.locator("#flows path").count() > 0
    page.click("#tree [data-group='captain zergling']")
    page.click("#tree [data-agent='zergling 902']")
    mind = settled(page).inner_text("#mind")
    assert "charge (2000, 1000)" in mind and "not is_dying" in mind and "Not reached: rest" in mind


def test_play_keys_search_and_charts(visit):
    page = visit("frame=1000")
    for key, frame in (("ArrowLeft", 976), (".", 977), ("Shift+ArrowRight", 1217), ("Home", 0)):
        page.keyboard.press(key)
        assert frame_of(page) == frame
    page.keyboard.press("Space")
    page.wait_for_function("() => viewer.state.frame > 3")
    page.keyboard.press("Space")
    assert frame_of(page) == frame_of(page) > 3
    page.fill("#search", "vulture DEAD")
    assert settled(page).inner_text("#found") == "1 found"
    page.click("#timeline .row")
    assert frame_of(page) == s.CLASH
    page.locator(".chart select").first.select_option("mined")
    assert settled(page).locator(".chart output").first.inner_text().endswith("true 1800")


def test_either_mind_is_shown_and_names_stay_text(visit):
    page = visit("frame=nonsense&side=9&note=99999999&agent=<b>nobody")
    assert HOSTILE in page.inner_text("#title")
    page.select_option("#side", "1")
    page.wait_for_selector("#title >> text=Second")
    assert page.title().endswith(HOSTILE) and "win at 0:08" in page.inner_text("#about")
    assert page.locator("img, b").count() == 0


def test_it_displays_in_a_notebook(tab, both_sides):
    tab.goto("about:blank")
    tab.set_content(both_sides.view()._repr_html_())
    inside = tab.frame_locator("iframe")
    inside.locator("body[data-ready] #forward").click()
    inside.locator("#clock >> text=frame 24").wait_for()
    assert tab.faults == []


def test_view_opens_a_browser_or_writes_only_a_new_file(cli, path, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    out = tmp_path / "page.html"
    assert cli("view", path, "--out", out).code == 0 and not opened
    out.write_text("mine")
    assert "exists already" in cli("view", path, "--out", out).err and out.read_text() == "mine"
    assert "the trace itself" in cli("view", path, "--out", path, "--overwrite").err
    assert opened == [type(out)(cli("view", path, "--json").json["page"]).as_uri()]
