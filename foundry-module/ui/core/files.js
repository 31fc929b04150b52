/** Downloads and uploads files. Large ones are transferred in parts. */

import { generateId } from "../../client/ids.js";
import { createElement } from "./dom.js";

/** @import { Imported } from "../../protocol.js" */
/** @import { Host, HostRequestFields } from "./host.js" */
/** @import { Translate } from "./messages.js" */

/** Decodes to fewer than the 1,000,000 characters that one `import` request may hold. */
const PART_BYTES = 900_000;

/**
 * @param {string} fileName
 * @param {BlobPart[]} parts
 */
function downloadParts(fileName, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  createElement("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

/**
 * Starts a browser download of `file.text` under `file.name`.
 * @param {{ name: string, text: string }} file
 */
export function downloadFile({ name, text }) {
  downloadParts(name, [text]);
}

/**
 * Downloads the export of a chase.
 * @param {Pick<Host, "sendRequest">} host
 * @param {HostRequestFields<"export">} fields The fields of the `export` request, without `cursor`.
 */
export function exportFile(host, fields) {
  return downloadInParts((cursor) => host.sendRequest("export", { ...fields, cursor }));
}

/**
 * Downloads an export. Each part becomes a Blob on arrival, so the file is never held as one string.
 * @param {(cursor: string) => Promise<import("../../protocol.js").File>} requestPart
 */
export async function downloadInParts(requestPart) {
  let part = await requestPart("");
  const { name } = part;
  const blobs = [new Blob([part.text])];
  while (part.next) {
    part = await requestPart(part.next);
    blobs.push(new Blob([part.text]));
  }
  downloadParts(name, blobs);
}

/**
 * Uploads a chase or a scene, and returns the result of the last `import` request.
 * @param {Pick<Host, "sendRequest" | "t">} host
 * @param {File | string} source A file, or its text.
 */
export async function importFile(host, source) {
  const file = typeof source === "string" ? new File([source], "") : source;
  const uploadId = generateId();
  let partIndex = 0;
  /** @type {Imported} */
  let result = { chase: null, scene: null };
  for await (const { text, isLast } of readParts(file, host.t)) {
    result = await host.sendRequest("import", { text, upload: uploadId, part: partIndex++, last: isLast });
  }
  return result;
}

/**
 * Yields the text of `file` in one or more parts. The streaming decoder never splits a character.
 * @param {File} file
 * @param {Translate} t
 * @throws {Error} If `file` is not valid UTF-8.
 */
async function* readParts(file, t) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let offset = 0, isLast = false; !isLast; offset += PART_BYTES) {
    isLast = offset + PART_BYTES >= file.size;
    const bytes = await file.slice(offset, offset + PART_BYTES).arrayBuffer();
    try {
      yield { text: decoder.decode(bytes, { stream: !isLast }), isLast };
    } catch {
      throw new Error(t("lobby.not_utf8", { name: file.name }));
    }
  }
}

/**
 * @param {File} file
 * @param {Translate} t
 * @throws {Error} If `file` is not valid UTF-8.
 */
export async function readText(file, t) {
  const parts = await Array.fromAsync(readParts(file, t), ({ text }) => text);
  return parts.join("");
}

/**
 * Returns the name of `file` without its extensions or a browser's copy number: "night (2).chase.txt" gives "night".
 * @param {File} file
 */
export function getRulesetName({ name }) {
  return name.replace(/( ?\(\d+\))?(\.chase|\.txt)*$/i, "");
}
