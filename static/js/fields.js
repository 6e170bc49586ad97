// A form's fields as a command's: "targets[]" is a list, and "coins.gp" goes inside "coins".

const isTick = (field) => field.type === "checkbox" || field.type === "radio";

function isChanged(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (field.type === "select-one") return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

export function fieldsOf(form, submitter) {
  const values = {};
  const fields = [...form.elements].filter((each) => each.name && (each.type !== "submit" || each === submitter));
  // Sending only what was edited keeps two people's edits from overwriting each other.
  const edited = new Set(fields.filter(isChanged).map((each) => each.name));
  for (const field of fields) {
    if ("changes" in form.dataset && !edited.has(field.name)) continue;
    const [outer, inner] = field.name.split(".");
    const given = !isTick(field) || field.checked;
    if (outer.endsWith("[]")) {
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
