/** Uploads the pictures of locations to the engine, and downloads them from it. */

/** @import { Host } from "./host.js" */

/** The start of an `image` that refers to a picture in the engine. Any other is a path or a URL. */
const UPLOAD_PREFIX = "picture:";
/** A larger file is truncated, so that it fits into a message. The engine refuses it and states its own limit. */
const MAX_UPLOAD_BYTES = 16 * 2 ** 20;

/**
 * The object URL of each downloaded picture, by `image`. That is a hash of the content, so an entry is never outdated.
 * @type {Map<string, Promise<string>>}
 */
const urlsByImage = new Map();
/**
 * Pictures are downloaded one at a time, so that updates of the chase do not queue behind them.
 * @type {Promise<unknown>}
 */
let downloadQueue = Promise.resolve();

/** @param {string} image */
export function isUploadedPicture(image) {
  return image.startsWith(UPLOAD_PREFIX);
}

/**
 * Returns the value for a location's `image`.
 * @param {Pick<Host, "sendRequest" | "t">} host
 * @param {File} file
 * @throws {Error} If the browser cannot decode `file`, or the engine refuses it.
 */
export async function uploadPicture(host, file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) throw new Error(host.t("route.picture_unreadable", { name: file.name }));
  bitmap.close();
  const data = new Uint8Array(await file.slice(0, MAX_UPLOAD_BYTES).arrayBuffer()).toBase64();
  return (await host.sendRequest("upload_picture", { data })).image;
}

/**
 * Returns an object URL of an uploaded picture. A failed download is repeated at the next call.
 * @param {Pick<Host, "sendRequest" | "isGm">} host
 * @param {string} image
 */
export function loadPictureUrl(host, image) {
  let url = urlsByImage.get(image);
  if (!url) {
    url = downloadQueue.then(() => downloadPicture(host, image));
    urlsByImage.set(image, url);
    downloadQueue = url.catch(() => urlsByImage.delete(image));
  }
  return url;
}

/**
 * @param {Pick<Host, "sendRequest" | "isGm">} host
 * @param {string} image
 */
async function downloadPicture(host, image) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  while (true) {
    const answer = await host.sendRequest(host.isGm ? "picture" : "chase_picture", { image, part: parts.length });
    // Foundry's desktop application lacks `Uint8Array.fromBase64`.
    parts.push(Uint8Array.from(atob(answer.data), (character) => character.charCodeAt(0)));
    if (answer.last) return URL.createObjectURL(new Blob(parts, { type: answer.media_type }));
  }
}
