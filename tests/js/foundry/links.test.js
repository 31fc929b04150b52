import assert from "node:assert/strict";
import { test } from "node:test";
import { createLink, parseLink, withNewLedgerKey } from "../../../foundry-module/foundry/actor-sync/links.js";

test("each stored form of a link is parsed", () => {
  for (const [link, ledgerKey, sceneId, isCopy] of [
    ["Actor.a", undefined, null, false],
    ["Actor.a#0123", "0123", null, false],
    ["Actor.a##alley", undefined, "alley", false],
    ["Actor.a#0123#alley", "0123", "alley", false],
    ["Actor.a#copy-1", "copy-1", null, true],
  ]) {
    assert.deepEqual(parseLink(link), { uuid: "Actor.a", ledgerKey, sceneId, isCopy }, link);
  }
});

test("a new link has no ledger key and no trailing separator", () => {
  assert.equal(createLink({ uuid: "Actor.a" }), "Actor.a");
  assert.equal(createLink({ uuid: "Actor.a", sceneId: "alley" }), "Actor.a##alley");
});

test("each entry into a chase gets a different ledger key, with the same actor and scene", () => {
  const firstLink = withNewLedgerKey("Actor.a##alley");
  const secondLink = withNewLedgerKey(firstLink);
  for (const link of [firstLink, secondLink]) assert.match(link, /^Actor\.a#\w+#alley$/);
  assert.notEqual(firstLink, secondLink);
});

test("each copy of a template has a link of its own, which entering a chase does not change", () => {
  const template = { uuid: "Actor.a", isTemplate: true };
  const link = createLink(template);
  assert.ok(parseLink(link).isCopy);
  assert.notEqual(createLink(template), link);
  assert.equal(withNewLedgerKey(link), link);
});
