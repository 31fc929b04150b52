/**
 * The requests that must not be sent on Foundry's socket, which every player can read.
 *
 * A query is private but does not identify its sender; a socket message identifies its sender but is public. A private
 * request uses both:
 * 1. The player's tab queries the relay's user with the request and a random ticket.
 * 2. Each connected tab of that user that receives the query emits a random receipt for the ticket.
 * 3. The player's tab claims the first receipt on the socket, which proves who sent the request.
 * 4. The tab that issued the receipt returns the response as the query's result. Foundry delivers a result only to the
 *    querying tab, and accepts it only from the queried user.
 */

/** @import { RelayRequest } from "./messages.js" */

/** Only some actions are secret, but a tab's view may be too old to tell which. */
const SECRET_COMMANDS = new Set(["guess", "act"]);

/** @param {RelayRequest} request */
export const isAlwaysPrivate = ({ type, command }) =>
  type === "own_prompts" || type === "plan" || (type === "command" && SECRET_COMMANDS.has(command?.do ?? ""));
