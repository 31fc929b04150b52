/** The warnings and errors that the engine has logged since it started. */

import { createButton } from "../ui/components/controls.js";
import { createDisclosure, createHint, createRow, createStack } from "../ui/components/layout.js";
import { createElement } from "../ui/core/dom.js";
import { createStatusView } from "../ui/gm-tools/engine-status.js";
import { LOBBY_URL } from "./routes.js";

/** @import { EngineProblem } from "../protocol.js" */
/** @import { Host } from "../ui/core/host.js" */

/** Returns an element that is empty while there is no problem. @param {Host} host */
export function createProblemList(host) {
  const { t } = host;
  /** @type {Set<string>} */
  const openKeys = new Set();

  /** @param {EngineProblem} problem */
  function renderProblem({ time, text, details, count }) {
    const localTime = new Date(time).toLocaleString(document.documentElement.lang);
    const createDetails = () => createElement("pre", null, details);
    return createStack(
      createHint(count > 1 ? t("engine.problems.repeated", { time: localTime, count }) : localTime),
      createElement(text.includes("\n") ? "pre" : "p", null, text),
      details && createDisclosure(t("engine.problems.details"), createDetails, { openKeys, key: details }),
    );
  }

  return createStatusView(
    ({ problems }) => problems,
    (problems) =>
      problems.length > 0 &&
      createElement(
        "section",
        { class: "hl-engine hl-engine-problems hl-stack hl-scope", "aria-label": t("engine.problems.title") },
        createRow(
          createElement("h2", { class: "hl-gap" }, t("engine.problems.title")),
          createButton(t("engine.problems.clear"), () => host.sendRequest("clear_problems")),
        ),
        problems.map(renderProblem),
      ),
  );
}

/** Returns the header's link to the problems, which is absent while there are none. @param {Host} host */
export function createProblemLink({ t }) {
  return createStatusView(
    ({ problems }) => problems.length,
    (count) => {
      const attributes = { href: LOBBY_URL, "aria-label": t("engine.problems.count", { count }) };
      return count > 0 && createElement("a", { ...attributes, title: attributes["aria-label"] }, `⚠ ${count}`);
    },
    "hl-problem-link",
  );
}
