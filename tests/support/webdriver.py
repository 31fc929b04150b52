"""Launches Firefox and WebKit through Selenium. Playwright drives only its own patched builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver


def find_program(*names):
    """Return the path of the first of `names` that is on PATH."""
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{' or '.join(names)} is not on PATH. Run the tests through scripts/test, which installs it."
    return path


def launch_firefox(download_directory):
    """Return a driver, which is a context manager."""
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)  # 2 selects `browser.download.dir`.
    options.set_preference("browser.download.dir", str(download_directory))
    # The engine has a numeric address, so this stops only Firefox's own background requests.
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


@contextmanager
def start_display():
    """Run an X server on a free display, and yield the value for DISPLAY."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def launch_webkit(download_directory):
    """Yield a driver. WebKitGTK has no headless mode. With no user configuration, it downloads to HOME."""
    with start_display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "LC_ALL": "C.UTF-8"}
        environment |= dict.fromkeys(["HOME", "XDG_CONFIG_HOME"], str(download_directory))
        service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver
