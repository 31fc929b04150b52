/** Everyone's progress in the bar: a column for each side, with a lane for each team or lone runner. */

import { createProgressMeter } from "../../ui/chase/meters.js";
import { createIcon } from "../../ui/components/icons.js";
import { createScreenReaderText } from "../../ui/components/layout.js";
import { createPortrait } from "../../ui/components/portrait.js";
import { createElement, setChildren } from "../../ui/core/dom.js";
import { getDisplayState } from "../display-state.js";
import { createHost } from "../host.js";
import { createChangeDetector, registerRenderer } from "../state/render-scheduler.js";

/** @import { ChaseView, RouteView, RunnerView } from "../../protocol.js" */
/** @import { Host } from "../../ui/core/host.js" */
/**
 * @typedef {object} Lane
 * @property {string} name Of the team or the runner.
 * @property {RunnerView} runner The member whose progress and status are the lane's.
 * @property {RunnerView[]} members
 */

/** A column with more lanes than this shows only portraits and numbers. */
const MAX_NAMED_LANES = 4;
/** A larger team shows the number of its other members. */
const MAX_FACES = 3;

/**
 * @param {ChaseView} view
 * @returns {Lane[]}
 */
function listLanes({ runners, teams }) {
  return runners.flatMap((runner) => {
    const team = teams.find(({ members }) => members.includes(runner.id));
    if (!team) return { name: runner.name, runner, members: [runner] };
    if (team.representative !== runner.id) return [];
    return { name: team.name, runner, members: runners.filter(({ id }) => team.members.includes(id)) };
  });
}

/**
 * @param {Host} host
 * @param {ChaseView} view
 * @param {RunnerView} runner
 */
function createFace(host, { vocabulary }, runner) {
  const edgeProperties = { class: "hl-edge-token", role: "img", "aria-label": vocabulary.edge, title: vocabulary.edge };
  return createElement(
    "div",
    { class: `hl-face hl-${runner.status} ${runner.waiting ? "hl-waiting" : ""}`, title: runner.name },
    createPortrait(host, runner.hidden === "all" && !host.isGm ? { name: "" } : runner),
    runner.edge && createElement("span", edgeProperties, createIcon("edge")),
    runner.waiting && createScreenReaderText(`${host.t("card.up")}: ${runner.name}`),
  );
}

/**
 * In a large team, those who hold the Edge or must act are shown in preference to the others.
 * @param {Host} host
 * @param {ChaseView} view
 * @param {RunnerView[]} members
 */
function createFaces(host, view, members) {
  const getPriority = (/** @type {RunnerView} */ { edge, waiting }) => 2 * Number(edge) + Number(waiting);
  const shownMembers = members
    .toSorted((first, second) => getPriority(second) - getPriority(first))
    .slice(0, MAX_FACES);
  return createElement(
    "div",
    { class: "hl-bar-lane-faces" },
    members.filter((member) => shownMembers.includes(member)).map((member) => createFace(host, view, member)),
    members.length > MAX_FACES && createElement("small", null, `+${members.length - MAX_FACES}`),
  );
}

/**
 * Returns the runner's total or, if they have none, their position.
 * @param {RouteView | null} route
 * @param {RunnerView} runner
 */
function createScore(route, { total, target, position }) {
  const locationCount = route?.movement === "route" ? route.locations.length : null;
  const locationNumber = position === null || locationCount === null ? position : Math.min(position + 1, locationCount);
  const [value, maximum] = total === null ? [locationNumber, locationCount] : [total, target];
  if (value === null) return null;
  return createElement(
    "span",
    { class: "hl-bar-lane-score" },
    createElement("b", null, value),
    maximum !== null && `/${maximum}`,
  );
}

/**
 * Returns a pip for each location up to the runner's or, on a line, a bar that is full for the foremost runner.
 * @param {ChaseView} view
 * @param {number} position
 */
function createPositionMeter({ route, runners }, position) {
  if (route?.movement === "route") return createProgressMeter(position + 1, route.locations.length, position + 1);
  const foremost = Math.max(1, ...runners.map((runner) => runner.position ?? 0));
  return createProgressMeter((100 * Math.max(position, 0)) / foremost, 100, 100);
}

/**
 * @param {ChaseView} view
 * @param {RunnerView} runner
 */
function createLaneDetail(view, { status, status_label, total, target, position, position_label: label }) {
  if (status !== "running") return createElement("span", { class: "hl-bar-lane-status" }, status_label);
  if (position === null) return total !== null && target !== null && createProgressMeter(total, target, total);
  return Object.assign(createPositionMeter(view, position), { role: "img", ariaLabel: label, title: label });
}

/**
 * @param {Host} host
 * @param {ChaseView} view
 * @param {Lane} lane
 */
function createLane(host, view, { name, runner, members }) {
  const isHidden = host.isGm && members.every(({ hidden }) => hidden === "all");
  const hiddenIcon = isHidden && [createIcon("hidden"), createScreenReaderText(`${host.t("card.hidden.all")}: `)];
  return createElement(
    "li",
    {
      class: `hl-bar-lane hl-${runner.side} ${members.length > 1 ? "hl-bar-lane-team" : ""}`,
      "data-runner": runner.id,
    },
    createFaces(host, view, members),
    createElement("b", { class: "hl-name", title: name }, hiddenIcon, name),
    createScore(view.route, runner),
    createLaneDetail(view, runner),
  );
}

/**
 * Returns the present location and the gap, or null if there is neither.
 * @param {RouteView | null} route
 */
function createRouteCaption(route) {
  const location = route && route.current !== null ? route.locations[route.current] : undefined;
  if (!route || !(location || route.gap_label)) return null;
  const number = `${(route.current ?? 0) + 1}/${route.locations.length}`;
  return createElement(
    "p",
    { class: "hl-route-caption" },
    location && [
      createElement("span", null, number),
      createElement("b", { title: location.about || null }, location.name),
    ],
    route.gap_label && createElement("span", null, route.gap_label),
  );
}

/**
 * Hazards share the pursuers' column.
 * @param {Host} host
 * @param {ChaseView} view
 */
function createColumns(host, view) {
  const lanes = listLanes(view);
  const columns = [
    { side: "prey", label: view.vocabulary.all_prey, lanes: lanes.filter(({ runner }) => runner.side === "prey") },
    { side: "pursuer", label: view.vocabulary.pursuers, lanes: lanes.filter(({ runner }) => runner.side !== "prey") },
  ];
  return columns
    .filter((column) => column.lanes.length > 0)
    .map(({ side, label, lanes }) =>
      createElement(
        "ul",
        { class: `hl-bar-lanes hl-${side} ${lanes.length > MAX_NAMED_LANES ? "hl-dense" : ""}`, "aria-label": label },
        lanes.map((lane) => createLane(host, view, lane)),
      ),
    );
}

/**
 * Returns an element that updates itself.
 * @param {string} chaseId
 */
export function createBarProgress(chaseId) {
  // It can scroll, so the keyboard must be able to reach it.
  const element = createElement("div", { class: "hl-progress", tabindex: 0 });
  const runIfChanged = createChangeDetector();
  registerRenderer(element, () => {
    const { view } = getDisplayState(chaseId);
    runIfChanged([view], () => {
      const host = createHost(chaseId);
      setChildren(
        element,
        view && [
          createRouteCaption(view.route),
          createElement("div", { class: "hl-columns" }, createColumns(host, view)),
        ],
      );
    });
  });
  return element;
}
