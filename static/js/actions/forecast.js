// The server says what the attack in the bar will roll, since the rules are there.
import { fieldsOf } from "../fields.js";
import { aimedFields, armedForm, attackForm, targets } from "./aim.js";
import { fetchInto } from "./fetching.js";

export function attackQuery() {
  const form = attackForm();
  if (!form || armedForm()) return "";
  const { targets: _, ...fields } = { ...JSON.parse(form.dataset.command), ...fieldsOf(form), ...aimedFields() };
  return `?${new URLSearchParams({ attack: JSON.stringify(fields) })}`;
}

const asked = new WeakMap();

// After a move, the same question may have another answer.
export function refreshForecast(hasMoved) {
  const place = !armedForm() && attackForm()?.querySelector(".forecast");
  if (!place) return;
  const [target] = targets();
  const address = target && `forecast/${place.closest(".action-bar").dataset.for}/${target}${attackQuery()}`;
  const isSame = asked.get(place) === address;
  asked.set(place, address);
  if (!isSame) {
    htmx.trigger(place, "htmx:abort");
    place.replaceChildren();
  }
  if (address && (hasMoved || !isSame)) fetchInto(place, address);
}
