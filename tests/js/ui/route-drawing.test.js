import assert from "node:assert/strict";
import { test } from "node:test";
import { drawLocations } from "../../../foundry-module/ui/forms/route-drawing.js";
import { checkProperty } from "./fixtures.js";

const TERRAINS = [[], ["city"], ["forest"], ["city", "forest"]];

test("a drawn route suits its terrain, and repeats a location only after all others", () => {
  checkProperty(({ generateInteger, pickItem }) => {
    const templates = Array.from({ length: generateInteger(8) }, (_, index) => ({
      terrains: pickItem(TERRAINS),
      location: { name: `location ${index}` },
    }));
    const [terrain, count] = [pickItem(["", "city"]), generateInteger(12)];
    const suitableNames = templates
      .filter(({ terrains }) => !terrain || terrains.join() !== "forest")
      .map(({ location }) => location.name);
    const usedNames = suitableNames.slice(0, generateInteger(3));
    const drawn = drawLocations(templates, { terrain, count, usedNames }, () => generateInteger(1000) / 1000);
    assert.equal(drawn.length, suitableNames.length > 0 ? count : 0);
    const names = [...usedNames, ...drawn.map(({ name }) => name)];
    assert.ok(names.every((name) => suitableNames.includes(name)));
    const useCounts = suitableNames.map((name) => names.filter((usedName) => usedName === name).length);
    assert.ok(Math.max(...useCounts) - Math.min(...useCounts) <= 1);
  });
});
