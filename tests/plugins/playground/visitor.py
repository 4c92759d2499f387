"""One person's browser, and the things that they do on the page."""

import base64
import json
import zlib

from tests.plugins.playground.browser import PATIENCE_MS

STORAGE_KEY = "shapex-playground-1"


def link(**work):
    packed = zlib.compress(json.dumps({"version": 1} | work).encode())
    return "#work=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


class Visitor:
    """`complaints` gathers the console's errors and warnings, and requests that leave the site."""

    def __init__(self, browser, url, **options):
        from playwright.sync_api import expect

        self.url = url
        self.complaints = []
        self._expect = expect
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._hear)
        self.context.on("weberror", lambda event: self.complaints.append(str(event.error)))
        self.context.on("request", self._watch)
        self.page = self.context.new_page()

    def _hear(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _watch(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.complaints.append(f"a request for {request.url}")

    def open(self, fragment=""):
        self.page.goto("about:blank")
        self.page.goto(self.url + fragment)
        self.page.wait_for_selector("[role=tab][aria-selected=true]")

    def go_without_python(self):
        """Python never arrives, which spares the seconds of its start."""
        self.context.add_init_script("Worker = class { postMessage() {} terminate() {} }")

    def sees(self, selector):
        return self._expect(self.page.locator(selector))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def view(self, name):
        self.page.get_by_role("tab", name=name).click()

    def write(self, editor, text):
        """Paste a text over all that an editor holds."""
        self.page.click(f"#{editor}-editor")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def text_in(self, editor):
        return self.page.evaluate("id => ace.edit(id).getValue()", f"{editor}-editor")

    def register(self, name):
        return self.sees(f"#program-registers li:has(.name:text-is('{name}')) code")

    def recipe(self):
        self.sees("#plan").to_have_attribute("aria-busy", "false")
        self.sees("#plan-outcome").to_contain_text("full belt")
        return self.page.text_content("#recipe")

    def download(self, button, folder):
        with self.page.expect_download() as waiting:
            self.press(button)
        path = folder / waiting.value.suggested_filename
        waiting.value.save_as(path)
        return path

    def share(self):
        self.press("Share")
        self.sees("#share-dialog").to_be_visible()
        address = self.page.input_value("#share-link")
        self.press("Close")
        assert address.startswith(self.url)
        return address.removeprefix(self.url)

    def stored(self):
        return self.page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY)

    def store(self, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORAGE_KEY, text])

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
