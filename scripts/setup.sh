# Sourced by the other scripts: each function gets one thing ready, and does nothing when it already is.
# Sets $root, the checkout, and $python, the interpreter of its virtual environment.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=${HEADLONG_VENV:-$root/.venv}
if [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]; then bin=$venv/Scripts; else bin=$venv/bin; fi
python=$bin/python
PATH=$bin:$PATH

fail() {
  echo "$1" >&2
  exit 1
}

make_venv() {
  local candidate
  for candidate in ${PYTHON:-python3 python python3.15}; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null; then
      "$candidate" -m venv "$venv" || fail "Python could not make $venv. On Debian or Ubuntu, install python3-venv."
      return
    fi
  done
  fail "Headlong needs Python 3.15 or later. Install it, or set PYTHON to where it is."
}

# Installs the checkout with the extras named, such as "test", again whenever pyproject.toml changes.
need_python() {
  local extras=${1:-}
  local installed=$venv/installed${extras:+-$extras}.toml
  cmp -s "$root/pyproject.toml" "$installed" && return
  "$python" -m pip --version >/dev/null 2>&1 || make_venv
  echo "Installing Headlong's Python packages in $venv ..." >&2
  (cd "$root" && "$python" -m pip install --quiet --disable-pip-version-check --editable ".${extras:+[$extras]}") >&2
  cp "$root/pyproject.toml" "$installed"
}

need_node() {
  { command -v npm && node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)'; } >/dev/null 2>&1 ||
    fail "The checks need Node.js 26 or later, with npm. Install it, and put node on PATH."
  cmp -s "$root/package.json" "$root/node_modules/installed.json" && return
  echo "Installing the JavaScript checks in node_modules ..." >&2
  (cd "$root" && npm install --loglevel error)
  cp "$root/package.json" "$root/node_modules/installed.json"
}

# Passes its arguments to `apt-get install`. Fails unless run as root with a first argument that apt has.
install_debian_packages() {
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null || return
  echo "Installing $* ..." >&2
  [[ ${is_apt_updated:-} ]] || apt-get update -qq || true
  is_apt_updated=1
  # Ubuntu has no package of Chromium or Firefox, only stubs for snaps.
  [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]] &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# The tests take Chromium from PATH, or else Playwright's own.
need_chromium() {
  command -v chromium chromium-browser >/dev/null && return
  install_debian_packages chromium fonts-noto-core && return
  local with_libraries=
  [[ $EUID == 0 ]] && command -v apt-get >/dev/null && with_libraries=--with-deps
  "$python" -m playwright install $with_libraries chromium ||
    fail "The browser tests need Chromium. Install it, and put chromium on PATH."
}

# Debian has no geckodriver, so it comes from conda-forge.
need_firefox() {
  command -v firefox-esr firefox >/dev/null || install_debian_packages firefox-esr --no-install-recommends ||
    fail "The browser tests need Firefox. Install it, and put firefox on PATH."
  PATH=$PATH:$venv/geckodriver/bin
  command -v geckodriver >/dev/null && return
  command -v micromamba >/dev/null &&
    micromamba create --quiet --yes --prefix "$venv/geckodriver" --channel conda-forge geckodriver >&2 ||
    fail "The browser tests need geckodriver. Put it on PATH, or install micromamba, with which this script gets it."
}

# WebKitGTK has no headless mode, so it needs an X server.
need_webkit() {
  hash WebKitWebDriver Xvfb 2>/dev/null && return
  install_debian_packages webkit2gtk-driver xvfb --no-install-recommends ||
    fail "The browser tests need WebKitWebDriver and Xvfb. Debian has them in webkit2gtk-driver and xvfb."
}
