/** Declares the module's settings, flags, hooks and query. Objects are stored as JSON, because Foundry merges them. */

import type { ChaseView, EntryView } from "../../protocol.js";
import type { PrivateRequest, RelayResponse } from "../relay/messages.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "headlong.pairings": string;
    "headlong.chases": string;
    "headlong.traitPaths": string;
    "headlong.mapRoutes": string;
    "headlong.layout": string;
  }

  interface FlagConfig {
    Actor: { headlong: { ledgers: string; vehicle: string } };
    Item: { headlong: { ledger: string; condition: string } };
    Token: { headlong: { placements: string } };
    ChatMessage: { headlong: { card: string } };
  }

  namespace Hooks {
    interface HookConfig {
      "headlong.ready": (api: object) => void;
      "headlong.update": (chaseId: string, view: ChaseView) => void;
      "headlong.entry": (chaseId: string, entry: EntryView) => void;
      diceSoNiceRollStart: (messageId: string, context: { roll: Roll; user: User }) => void;
    }
  }
}

declare global {
  interface ReadyGame {
    /** The API of Dice So Nice, if that module is active. */
    dice3d?: { waitFor3DAnimationByMessageID(messageId: string): Promise<boolean> };
  }

  namespace CONFIG {
    interface Queries {
      "headlong.privateRequest": (payload: PrivateRequest) => Promise<RelayResponse | null>;
    }
  }
}
