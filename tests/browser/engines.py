"""Chromium, Firefox and WebKit under Selenium. Playwright drives only its own builds of two."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from bench.browser import NAMES, QUIET
from econbook.quarto.install import conda_package

ENGINES = ["chromium", "firefox", "webkit"]
GECKODRIVER = "0.37.1"
PATIENCE_SECONDS = 30
TOUCH = """
  const [element, down] = arguments, { x, y, width, height } = element.getBoundingClientRect();
  const [clientX, top] = [x + width / 2, y + height / 2];
  const target = document.elementFromPoint(clientX, top);
  const finger = { pointerType: "touch", isPrimary: true, bubbles: true, clientX };
  const send = (type, by) =>
    target.dispatchEvent(new PointerEvent(type, { ...finger, clientY: top + by }));
  send("pointerdown", 0);
  send("pointermove", down);
  send(down ? "pointercancel" : "pointerup", down);
  if (!down) target.click();"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; .ci/run says how to install it"
    return found


def chromium(_):
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ.get("CHROMIUM") or program(*NAMES)
    for argument in ["--headless", *QUIET, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    driver = shutil.which("geckodriver")
    if not driver:
        # The installer needs an event loop, and Playwright has taken this thread's.
        with ThreadPoolExecutor() as threads:
            prefix = threads.submit(conda_package, "geckodriver", GECKODRIVER).result()
        driver = prefix / "bin/geckodriver"
    return webdriver.Firefox(options, webdriver.FirefoxService(str(driver)))


def webkit(stack):
    """It has no headless mode, so it gets a screen of its own."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1500x1100x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(
        options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    )


@contextmanager
def start(name):
    with ExitStack() as stack:
        driver = {"chromium": chromium, "firefox": firefox, "webkit": webkit}[name](stack)
        stack.callback(driver.quit)
        yield Engine(name, driver)


class Engine:
    def __init__(self, name, driver):
        self.name, self.driver = name, driver

    def open(self, url, width=1300, height=900):
        """The page in a frame of this size, for not every window can be as narrow as a phone."""
        self.driver.switch_to.default_content()
        self.driver.set_window_size(1400, 1080)
        if width > 1000:
            self.driver.get("about:blank")
            self.driver.get(url)
        else:
            self.driver.get(url.rpartition("/")[0] + "/")
            frame = self.run(
                "const frame = Object.assign(document.createElement('iframe'), arguments[0]);"
                "document.body.replaceChildren(frame); return frame",
                {"src": url, "width": width, "height": height, "style": "border: 0"},
            )
            self.driver.switch_to.frame(frame)
        self.until("document.querySelector('main') && document.readyState === 'complete'")
        self.until("document.fonts.status === 'loaded'")
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, expression, *arguments):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05)
        return wait.until(lambda _: self.run(f"return {expression}", *arguments), expression)

    def find(self, selector):
        """The first such element, in the middle of the window."""
        element = self.until("document.querySelector(arguments[0])", selector)
        self.run("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        return element

    def touch(self, element, down=0):
        """A tap, or a swipe of so many pixels. WebKit's driver cannot touch: it gets events."""
        if self.name == "webkit":
            self.run(TOUCH, element, down)
            return
        finger = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=50)
        finger.pointer_action.move_to(element).pointer_down()
        if down:
            finger.pointer_action.move_by(0, down)
        finger.pointer_action.pointer_up()
        finger.perform()

    def text(self, selector):
        return self.run("return document.querySelector(arguments[0])?.innerText", selector)
