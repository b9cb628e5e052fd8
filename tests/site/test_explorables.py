from yahtzee_lib import Chase


def test_a_slider_shows_the_right_value_by_touch(visit):
    page = visit("intro", width=375, has_touch=True)
    slider = page.locator(".explorable input")
    slider.tap()
    rolls = int(slider.get_attribute("aria-valuetext"))
    assert rolls in (15, 16)
    assert f"{float(Chase().within(rolls)):.1%}" in page.locator(".yl-output").inner_text()


def test_any_opening_roll_can_be_looked_up(visit, solved):
    lookup = visit("perfect-play").locator(".explorable", has_text="Die 1")
    for menu, value in zip(lookup.locator("select").all(), "641311", strict=True):
        menu.select_option(label=value)
    best = solved("free").options([1, 1, 3, 4, 6], rerolls=1)[0]
    assert f"{best.value:.2f}" in lookup.locator("tbody tr").first.inner_text()
