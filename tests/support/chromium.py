"""Launches Chromium for the browser tests and the screenshot scripts."""

import shutil

# Each browser context opens a window, and each window preloads these parts of Chromium's own interface in renderer
# processes. That costs more CPU time than loading the page under test.
PRELOADING_FEATURES = [
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
]
# Chromium reads only the last `--disable-features`, so Playwright's own list must be repeated.
PLAYWRIGHT_DISABLED_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
]


def launch_chromium(browser_type, *arguments):
    """Launch Chromium from PATH, or else Playwright's own build, with extra command-line `arguments`."""
    return browser_type.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=[f"--disable-features={','.join(PLAYWRIGHT_DISABLED_FEATURES + PRELOADING_FEATURES)}", *arguments],
    )
