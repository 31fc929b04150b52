/** The GM's forms for adding a location to a running chase, and for editing one. */

import {
  bindInput,
  createCheckbox,
  createField,
  createForm,
  createSubmitButton,
  createTextInput,
} from "../components/controls.js";
import { openDialog } from "../components/dialog.js";
import { NotApplicableError } from "../core/card-context.js";
import { createEditor, sendChanges } from "../forms/editor.js";
import { listCircumstanceFields, toLocationDraft, toLocationSpec } from "../forms/location-draft.js";
import { createLocationFields } from "../forms/location-fields.js";
import { getChangedValues } from "../forms/values.js";

/** @import { CardContext } from "../core/card-context.js" */
/** @import { Host } from "../core/host.js" */
/** @import { Editor } from "../forms/editor.js" */
/** @import { LocationDraft } from "../forms/location-draft.js" */

/** @param {CardContext} card */
export function listLocations({ view }) {
  return view.route?.locations ?? [];
}

/**
 * @param {Host} host
 * @param {Editor<LocationDraft>} editor
 */
function createInputs(host, { rules, values, createSection, assignValues }) {
  const setHidden = (/** @type {boolean} */ hidden) => Object.assign(values, { hidden });
  return [
    createSection(["name"], () =>
      createField(host.t("route.name"), bindInput(values, "name", createTextInput("", { required: true }))),
    ),
    createSection(["hidden"], () => createCheckbox(host.t("route.hidden"), values.hidden, setHidden)),
    createLocationFields(host, rules, values, { createSection, onImageChange: (image) => assignValues({ image }) }),
  ];
}

/**
 * Opens a dialog that appends a location to the route.
 * @param {CardContext} card
 */
export function openNewLocationEditor(card) {
  const { host } = card;
  openDialog(host, card.element, host.t("route.add"), (closeDialog) =>
    createEditor(
      card,
      "new-location",
      () => toLocationDraft(),
      (editor) =>
        createForm(
          () =>
            host.sendCommand({ do: "add_location", ...toLocationSpec(editor.rules, editor.values) }).then(closeDialog),
          createInputs(host, editor),
          createSubmitButton(host.t("route.add_now")),
        ),
    ),
  );
}

/**
 * Opens a dialog that edits a location. While the location is removed, the dialog says so and retains its draft.
 * @param {CardContext} card
 * @param {number} locationId
 */
export function openLocationEditor(card, locationId) {
  const { host } = card;
  const findLocation = () => listLocations(card).find(({ id }) => id === locationId);
  let name = findLocation()?.name ?? "";
  let isMissing = false;

  function loadValues() {
    const location = findLocation();
    // After an undone `add_location`, the next location to be added gets the same id.
    isMissing = !location || (isMissing && location.name !== name);
    if (!location?.gm || isMissing) throw new NotApplicableError(host.t("route.gone", { name }));
    name = location.name;
    return toLocationDraft(location.gm);
  }

  /** @param {Editor<LocationDraft>} editor */
  function submitChanges({ rules, base, values }) {
    const circumstances = getChangedValues(listCircumstanceFields(rules), base.circumstances, values.circumstances);
    const before = { ...toLocationSpec(rules, base), location: locationId, circumstances: {} };
    const after = { ...toLocationSpec(rules, values), location: locationId, circumstances };
    return sendChanges(host, { do: "edit_location", location: locationId }, before, after);
  }

  openDialog(host, card.element, `${card.view.vocabulary.location}: ${name}`, (closeDialog) =>
    createEditor(card, `location-${locationId}`, loadValues, (editor) =>
      createForm(
        () => submitChanges(editor).then(closeDialog),
        createInputs(host, editor),
        createSubmitButton(host.t("tool.apply")),
      ),
    ),
  );
}
