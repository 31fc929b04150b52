/** One team in a set-up form: its name, style, leader and position, above the rows of its members. */

import { bindInput, createField, createItemButton, createTextInput } from "../components/controls.js";
import { createGrid } from "../components/layout.js";
import { createElement } from "../core/dom.js";
import { reconcileChildren } from "../core/reconcile.js";
import { createStyleField } from "../forms/team-fields.js";
import { createRunnerSelect } from "./runner-select.js";
import { createStartField } from "./start-field.js";
import { getTeamNames, listMembers } from "./team-drafts.js";

/** @import { RunnerListContext } from "./runner-list.js" */
/** @import { TeamDraft } from "./team-drafts.js" */

/**
 * @param {RunnerListContext} list
 * @param {TeamDraft} team The inputs mutate it and its members.
 * @param {() => void} onDissolve
 */
export function createTeamBox(list, team, onDissolve) {
  const { host, rules } = list;
  const getMembers = () => listMembers(list, team);
  const nameInput = bindInput(team, "name", createTextInput(""));
  const style = createStyleField(host, rules, team);
  const leaderSelect = createRunnerSelect(list, {
    emptyLabel: host.t("team.first_member"),
    isCandidate: ({ teamId }) => teamId === team.id,
    getSelected: () => getMembers().find(({ isLeader }) => isLeader),
    onSelect(leader) {
      for (const member of getMembers()) member.isLeader = member === leader;
    },
  });
  const footer = createElement("div", { class: "hl-row" });
  const memberList = createElement("ul");
  const element = createElement(
    "li",
    { class: "hl-team-box hl-stack", oninput: renderName },
    createGrid(
      createField(host.t("team.name"), nameInput),
      style.field,
      createField(rules.vocabulary.leader, leaderSelect),
      createStartField(list, getMembers),
      style.description,
    ),
    memberList,
    footer,
  );

  function renderName() {
    const name = getTeamNames(rules.vocabulary, list).get(team) ?? "";
    nameInput.placeholder = name;
    const renderButton = () => createItemButton(host.t("team.dissolve"), name, onDissolve, "hl-quiet hl-small");
    reconcileChildren(footer, [[name, renderButton]]);
  }

  return { element, memberList, renderName };
}
