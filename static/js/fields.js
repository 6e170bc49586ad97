// A form's fields as a command's: "targets[]" is a list, and "coins.gp" goes inside "coins".
import { unsentIn } from "./drafts/drafts.js";

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

export const commandOf = (element) => JSON.parse(element?.dataset.command ?? "{}");

export function fieldsOf(form, submitter) {
  const values = {};
  const fields = [...form.elements].filter((each) => each.name && (each.type !== "submit" || each === submitter));
  // Sending only what was edited keeps two people's edits from overwriting each other.
  const edited = new Set("changes" in form.dataset ? unsentIn(form).map(({ field }) => field.name) : []);
  for (const field of fields) {
    if ("changes" in form.dataset && !edited.has(field.name)) continue;
    const [outer, inner] = field.name.split(".");
    const given = !isTick(field) || field.checked;
    if ("json" in field.dataset) values[outer] = JSON.parse(field.value);
    else if (outer.endsWith("[]")) {
      const list = (values[outer.slice(0, -2)] ??= []);
      if (given) list.push(field.value);
    } else if (inner) {
      values[outer] ??= {};
      if (given) values[outer][inner] = field.value;
    } else if (field.type === "checkbox") values[outer] = field.checked;
    else if (given) values[outer] = field.value;
  }
  return values;
}
