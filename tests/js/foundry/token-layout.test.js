import assert from "node:assert/strict";
import { test } from "node:test";

import { createPath, listDrawingPoints } from "../../../foundry-module/foundry/canvas/route-path.js";
import { computeDistances } from "../../../foundry-module/foundry/canvas/runner-distances.js";
import { proposeStraightRoute } from "../../../foundry-module/foundry/canvas/straight-route.js";
import { computeDestinations } from "../../../foundry-module/foundry/canvas/token-layout.js";
import { testProperty } from "./random.js";

const SCENE = { bounds: { x: 0, y: 0, width: 4000, height: 3000 }, gridSize: 100 };
const LOCATION_COUNT = 8;
const ROUTES = [null, { movement: "line" }, { movement: "route", locations: Array(LOCATION_COUNT) }];

const toPoints = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const ROUTE = { path: createPath(toPoints([500, 1500], [3500, 1500]), 50), scene: SCENE, lineSpan: 10 };
const createScale = (random) => ({ routeLength: random.pickInteger(300, 6000), tokenSize: 100, lineSpan: 10 });

function createRunner(id, side, fields) {
  const defaults = { status: "running", hidden: "no", hides_total: false, team: null, total: 0, target: 5 };
  return { id, side, ...defaults, mark: side === "pursuer" ? 0 : null, position: null, ...fields };
}

function pickProgress(random, route) {
  const target = random.pickInteger(1, 12);
  const position = route && random.pickInteger(0, route.movement === "line" ? 40 : LOCATION_COUNT - 1);
  return { target, total: random.pickInteger(0, target - 1), position };
}

/** Returns the destinations by runner id. The token of a hidden runner is hidden. */
function getPoints(runners, route = null) {
  const tokens = runners.map((runner) => ({
    runner,
    token: { width: 100, height: 100, hidden: runner.hidden === "all" },
  }));
  return new Map(computeDestinations({ runners, route }, tokens, ROUTE).map(({ runner, point }) => [runner.id, point]));
}

testProperty("a pursuer is behind their mark until the catch, and then next to them", (random) => {
  const [route, scale] = [random.pickItem(ROUTES), createScale(random)];
  const prey = createRunner(0, "prey", pickProgress(random, route));
  const pursuer = createRunner(1, "pursuer", pickProgress(random, route));
  if (route) pursuer.position = Math.min(pursuer.position, prey.position);
  const before = computeDistances({ runners: [prey, pursuer], route }, scale);
  assert.ok(before.get(0) - before.get(1) > scale.tokenSize);
  assert.ok(before.get(0) < scale.routeLength);
  const runners = [
    { ...prey, status: "lost" },
    { ...pursuer, status: "won" },
  ];
  const after = computeDistances({ runners, route }, scale);
  assert.deepEqual([after.get(0), after.get(1)], [before.get(0), before.get(0) - scale.tokenSize]);
});

testProperty("progress moves prey forward, and nobody back", (random) => {
  const [route, scale] = [random.pickItem(ROUTES), createScale(random)];
  const runners = ["prey", "pursuer"].map((side, id) => createRunner(id, side, pickProgress(random, route)));
  if (route) runners[1].position = Math.min(runners[1].position, runners[0].position);
  const field = route ? "position" : "total";
  const advancedRunners = runners.with(0, { ...runners[0], [field]: runners[0][field] + 1 });
  const [before, after] = [runners, advancedRunners].map((list) => computeDistances({ runners: list, route }, scale));
  assert.ok(after.get(0) > before.get(0));
  assert.ok(after.get(1) >= before.get(1));
});

testProperty("the tokens that players see do not depend on a hidden runner's progress", (random) => {
  const route = random.pickItem(ROUTES);
  const runners = ["prey", "prey", "pursuer", "pursuer", "pursuer"].map((side, id) =>
    createRunner(id, side, {
      ...pickProgress(random, route),
      mark: side === "pursuer" ? random.pickInteger(0, 1) : null,
    }),
  );
  const hiddenId = random.pickInteger(0, runners.length - 1);
  const [first, second] = [1, 2].map(() =>
    getPoints(runners.with(hiddenId, { ...runners[hiddenId], hidden: "all", ...pickProgress(random, route) }), route),
  );
  assert.ok(first.delete(hiddenId) && second.delete(hiddenId));
  assert.deepEqual(first, second);
});

testProperty("up to five tokens do not overlap", (random) => {
  const route = random.pickItem(ROUTES);
  const runners = ["prey", "prey", "prey", "pursuer", "pursuer"].map((side, id) =>
    createRunner(id, side, pickProgress(random, route)),
  );
  const points = [...getPoints(runners, route).values()];
  for (const [index, first] of points.entries()) {
    for (const second of points.slice(index + 1)) assert.ok(Math.hypot(first.x - second.x, first.y - second.y) >= 94);
  }
});

test("the members of a team are side by side, whatever their ids", () => {
  const runners = ["Gang", null, "Gang"].map((team, id) => createRunner(id, "prey", { team, total: 1 }));
  const points = getPoints(runners);
  assert.deepEqual(
    [0, 2].map((id) => points.get(id)),
    toPoints([1650, 1450], [1650, 1550]),
  );
});

test("a stopped runner, a hazard with no position and a visible token with a hidden total stay where they are", () => {
  const runners = [
    createRunner(0, "prey"),
    createRunner(1, "pursuer", { status: "stopped" }),
    createRunner(2, "neutral", { target: null }),
    createRunner(3, "pursuer", { hides_total: true }),
  ];
  assert.deepEqual([...getPoints(runners).keys()], [0]);
});

test("a rotated Drawing turns around its centre", () => {
  const drawing = { bounds: { x: 100, y: 100, width: 400, height: 0 }, rotation: 90, offsets: [0, 0, 400, 0] };
  const points = listDrawingPoints(drawing).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  assert.deepEqual(points, toPoints([300, -100], [300, 300]));
});

test("a path drops repeated points, and lists its corners in the order of travel", () => {
  const path = createPath(toPoints([0, 0], [0, 0], [100, 0], [101, 0], [100, 100], [200, 100], [200, 100]), 50);
  assert.equal(path.length, 300);
  assert.deepEqual(
    path.listCorners(300, 50).map(({ x, y }) => ({ x, y })),
    toPoints([100, 100], [100, 0]),
  );
  assert.deepEqual(path.getPoint(150, 10), { x: 90, y: 50 });
  assert.equal(createPath([], 50).length, 0);
});

testProperty("a straight route is long enough and inside the scene, wherever the tokens are", (random) => {
  const pickPoints = (minimumCount) =>
    Array.from({ length: random.pickInteger(minimumCount, 2) }, () => ({
      x: 500 * random.pickInteger(-1, 9),
      y: 500 * random.pickInteger(-1, 7),
    }));
  const pursuers = pickPoints(0);
  const [start, end] = proposeStraightRoute(pursuers, pickPoints(pursuers.length ? 0 : 1), SCENE);
  assert.ok(Math.hypot(end.x - start.x, end.y - start.y) >= 799);
  for (const { x, y } of [start, end]) assert.ok(x >= 50 && x <= 3950 && y >= 50 && y <= 2950);
});
