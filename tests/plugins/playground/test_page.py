"""Each kind of user's work, on the exported site with real Pyodide in Chromium."""

import json
from xml.etree import ElementTree

from tests.plugins.playground.browser import Host, running
from tests.plugins.playground.plugins import BODY_LINE, machine
from tests.plugins.playground.visitor import link
from tests.support import EXAMPLES, LOGO, ROCKET

PHONE = {"width": 360, "height": 740}
MARKUP = '<b>Mine</b><img src="nowhere.png">'


def test_a_player(visitor, shapex, tmp_path):
    page = visitor.page

    def planned(*words):
        return json.loads(shapex("plan", *words, "--json").answer)

    visitor.open()
    visitor.sees("#starting").to_be_visible()
    assert (
        visitor.recipe() == planned(page.input_value("#shape-code"), "--rules=shapez2")["program"]
    )

    visitor.press("Clear")
    visitor.sees("#plan-outcome").to_contain_text("No shape yet")
    page.get_by_role("radio", name="star").check()
    page.get_by_role("radio", name="blue").check()
    visitor.press("Fill layer 1")
    page.get_by_role("radio", name="pin").check()
    page.get_by_role("button", name="Layer 2, south-west: empty").press("Enter")
    page.click("#place-0-0 span")
    visitor.sees("#shape-code").to_have_value("P-SbSbSb:----P---")
    visitor.sees("#layers img").to_have_count(2)

    page.select_option("#shape-rules", "shapez1")
    visitor.sees("#shape-problem").to_contain_text("'P' is not a kind")
    page.fill("#shape-code", "Cu------:--Cu----:----Cu--:--Cu--Cu")
    visitor.sees("#plan-outcome").to_contain_text("cannot be made")

    page.fill("#shape-code", LOGO.lower())
    page.get_by_role("checkbox", name="rotate").uncheck()
    page.get_by_role("checkbox", name="quad_cut").check()
    page.fill("#belts", "2")
    page.press("#belts", "Enter")
    expected = planned(LOGO, "--rules=shapez1", "--without=rotate", "--use=quad_cut", "--belts=2")
    visitor.sees("#plan-outcome").to_contain_text(f"{expected['total']} buildings for 2 full belts")
    assert visitor.recipe() == expected["program"]
    chart = visitor.download("Save SVG", tmp_path)
    assert chart.read_text(encoding="utf-8") == expected["svg"]
    width = int(ElementTree.parse(chart).getroot().get("width"))
    png = visitor.download("Save PNG", tmp_path).read_bytes()
    assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 2 * width)

    page.set_viewport_size(PHONE)
    assert not visitor.overflows()
    page.click("text=The recipe as a program")
    visitor.press("Step through it")
    visitor.register("r100").to_have_text(LOGO.replace(":", " "))
    assert not visitor.overflows()


def test_a_program_writer(visitor):
    page = visitor.page
    visitor.open(link(view="program"))
    visitor.press("Replace mine with this")
    visitor.register("r100").to_be_visible()

    page.select_option("#program-examples", "Judge format")
    visitor.register("r100").to_have_text(LOGO.replace(":", " "))
    visitor.press("Reset")
    visitor.sees("#program-registers").to_have_text("Every register is empty.")
    for button in "Step", "Step", "Step", "Step", "Back":
        visitor.press(button)
    visitor.sees("#program-count").to_have_text("3 / 14")
    visitor.sees("#program-registers img").to_have_count(3)
    visitor.register("r3").to_have_text("CwCwCwCw")
    visitor.sees("#program-editor .gutter-current").to_have_text("4")

    visitor.write("program", f"r1 = CuCuCuCu\n\nr2 = {MARKUP.replace(' ', '')} r1\n")
    visitor.sees("#program-outcome").to_contain_text("<b>")
    visitor.sees("#program-editor .gutter-error").to_have_text("3")
    visitor.sees("#program-outcome :is(b, img)").to_have_count(0)

    program = "rules shapez2\nr100 = pin_push CuCuCuCu  # \u5f62 \U0001f600\n"
    visitor.write("program", program)
    page.keyboard.press("ControlOrMeta+f")
    page.keyboard.type("pin")
    visitor.sees(".ace_search_counter").to_have_text("1 of 1")
    page.reload()
    visitor.register("r100").to_have_text("P-P-P-P- CuCuCuCu")
    assert visitor.text_in("program") == program
    visitor.press("Plan a factory for it")
    assert "pin_push" in visitor.recipe()


def test_a_machine_author(visitor):
    page = visitor.page
    visitor.open(link(view="machine"))
    visitor.sees("#plugin-machines").to_contain_text("The test kit passes it")
    visitor.sees(".samples li").to_have_count(4)
    page.get_by_label("Your shape").fill("crrg----")
    page.keyboard.press("Enter")
    visitor.sees(".own code").to_have_text(["CrRg----", "----RgCr"])

    visitor.write("plugin", machine("return shape.rotate(1"))
    page.keyboard.press("ControlOrMeta+Enter")
    visitor.sees("#plugin-outcome").to_contain_text("SyntaxError")
    visitor.sees("#plugin-editor .gutter-error").to_have_text(str(BODY_LINE))

    visitor.write("plugin", machine(f"print({MARKUP!r})\nreturn shape.layers[9]"))
    visitor.press("Run")
    visitor.sees("#plugin-machines").to_contain_text("The test kit found a fault")
    visitor.sees("#plugin-editor .gutter-error").to_have_text(str(BODY_LINE + 1))
    visitor.sees("#plugin-machines .hint").to_have_text(MARKUP)
    visitor.sees("#plugin-machines pre").to_contain_text(MARKUP)

    page.select_option("#plugin-examples", "Combiner")
    visitor.sees("#plugin-machines h2").to_have_text("combine")
    visitor.press("Run")
    visitor.sees("#status").to_have_text("Ready")
    page.set_viewport_size(PHONE)
    assert not visitor.overflows()
    visitor.view("Program")
    visitor.write("program", "r100 = combine CrCrCrCr RuRuRuRu")
    visitor.register("r100").to_have_text("LrLrLrLr")
    visitor.press("Plan a factory for it")
    assert "combine" in visitor.recipe()


def test_stop_ends_a_loop_and_a_search_and_loses_no_text(visitor):
    page = visitor.page
    visitor.open(link(view="machine"))
    endless = machine("while True:\n    print('again')")
    visitor.write("plugin", endless)
    visitor.press("Run")
    visitor.sees("#status").to_have_text("Testing\u2026")

    visitor.view("Program")
    visitor.write("program", "r1 = rotate Cu------ 1")
    visitor.register("r1").to_have_text("--Cu----")
    visitor.view("Machine")
    visitor.press("Stop")
    visitor.sees("#plugin-outcome").to_contain_text("Stopped")
    visitor.sees("#plugin-use").not_to_be_checked()
    assert visitor.text_in("plugin") == endless

    visitor.view("Factory")
    page.select_option("#effort", "Very thorough")
    page.select_option("#shape-rules", "shapez1")
    page.fill("#shape-code", ROCKET)
    visitor.sees("#layers img").to_have_count(4)
    visitor.sees("#status").to_have_text("Planning\u2026")
    visitor.press("Stop")
    visitor.sees("#plan-outcome").to_contain_text("Stopped")
    assert page.input_value("#shape-code") == ROCKET
    page.select_option("#effort", "Quick")
    assert "stack" in visitor.recipe()


def test_python_in_a_link_waits_for_the_reader_and_stays_on_the_site(visitor, tmp_path):
    with running(Host(tmp_path)) as elsewhere:
        source = f"""{(EXAMPLES / "mirror.py").read_text()}
import js
from contextlib import suppress
for address in {[visitor.url + "notices.txt", elsewhere.url]}:
    with suppress(Exception):
        request = js.XMLHttpRequest.new()
        request.open("GET", address, False)
        request.send()
"""
        asked = []
        visitor.context.on("request", lambda request: asked.append(request.url))
        shared = {"view": "program", "program": "r1 = mirror CrRg----", "plugin": source}
        visitor.open(link(**shared, installed=source, foreign=False))
        visitor.sees("#consent").to_be_visible()
        assert visitor.text_in("plugin") == source
        visitor.view("Program")
        visitor.sees("#program-outcome").to_contain_text("machine 'mirror'")
        visitor.view("Machine")
        visitor.sees("#status").to_have_text("Ready")
        assert visitor.url + "notices.txt" not in asked

        visitor.press("Run this Python")
        visitor.register("r1").to_have_text("----RgCr")
        assert visitor.url + "notices.txt" in asked
        assert elsewhere.paths == []
    visitor.complaints[:] = [each for each in visitor.complaints if elsewhere.url not in each]


def test_a_download_that_fails_is_told_and_can_be_repeated(visitor):
    visitor.context.route("**/*.wasm", lambda route: route.fulfill(status=503))
    visitor.open()
    visitor.sees("#failure").to_contain_text("pyodide.asm.wasm could not be fetched (status 503)")
    visitor.context.unroute("**/*.wasm")
    visitor.complaints.clear()
    visitor.press("Try again")
    visitor.sees("#shape-picture img").to_be_visible()
    visitor.sees("#failure").to_be_empty()
