import assert from "node:assert/strict";
import { test } from "node:test";
import { diagnoseConnection } from "../../../foundry-module/foundry/state/connection-diagnosis.js";
import { buildWorkshopUrl, parsePairingCode } from "../../../foundry-module/foundry/state/pairing-code.js";

const LOOPBACK_CODE = "ws://127.0.0.1:8000/ws#key";

test("a pairing code is split into its unchanged URL and its key", () => {
  assert.deepEqual(parsePairingCode(" ws://[::1]:8000/ws#abc\n"), { url: "ws://[::1]:8000/ws", key: "abc" });
  assert.deepEqual(parsePairingCode("wss://chase.example/ws#abc"), { url: "wss://chase.example/ws", key: "abc" });
});

test("a malformed pairing code is rejected", () => {
  for (const code of [
    "",
    "abc",
    "ws://host/ws",
    "ws://host/ws#",
    "http://host/#abc",
    "ws://[/ws#abc",
    "ws://host#a b",
  ]) {
    assert.equal(parsePairingCode(code), null, code);
  }
});

test("the Workshop's URL keeps a proxy's path and TLS", () => {
  const url = buildWorkshopUrl({ url: "wss://chase.example/engine/ws", key: "abc" });
  assert.equal(url.href, "https://chase.example/engine/#key=abc&page=workshop");
});

test("the diagnosis depends on the code, the connection's state and the page's origin", async () => {
  for (const [code, state, origin, expected] of [
    ["", undefined, "http://localhost", "unpaired"],
    [LOOPBACK_CODE, undefined, "http://localhost", "connecting"],
    [LOOPBACK_CODE, "open", "https://foundry.example", "open"],
    [LOOPBACK_CODE, "bad_key", "http://localhost", "bad_key"],
    [LOOPBACK_CODE, "away", "http://localhost", "stopped"],
    [LOOPBACK_CODE, "away", "http://192.168.1.5", "stopped"],
    [LOOPBACK_CODE, "away", "http://172.31.0.1", "stopped"],
    [LOOPBACK_CODE, "away", "http://172.32.0.1", "public_http"],
    [LOOPBACK_CODE, "away", "http://foundry.example", "public_http"],
    ["ws://192.168.1.9/ws#key", "away", "http://foundry.local", "unreachable"],
    ["ws://192.168.1.9/ws#key", undefined, "https://foundry.example", "mixed"],
    ["wss://chase.example/ws#key", "away", "https://foundry.example", "unreachable"],
  ]) {
    assert.equal(await diagnoseConnection(code, state, new URL(origin)), expected, [code, state, origin].join(" "));
  }
});
