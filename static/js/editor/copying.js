// The search for a spell, a monster or an item whose powers are to be copied.
import { button, datalist, element, options } from "./boxes.js";
import { fetchSources } from "./server.js";

export function copier(take) {
  const [list, news] = [datalist(), element("p", { class: "quiet whole", role: "status" })];
  const search = async () => {
    const words = input.value;
    const found = await fetchSources(words);
    if (found && words === input.value) list.replaceChildren(...options(found.labels.map((each) => [each, ""])));
    return found;
  };
  const copy = async () => {
    const found = await search();
    if (found?.powers.length) return take(found.powers);
    if (!found) news.textContent = "The table cannot be reached just now.";
    else if (found.labels.length) news.textContent = `Choose one, such as ${found.labels.slice(0, 3).join(" or ")}.`;
    else news.textContent = "Nothing of that name has powers to copy.";
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    copy();
  };
  const events = { oninput: search, onfocus: search, onkeydown };
  const input = element("input", { list: list.id, placeholder: "its name", autocomplete: "off", ...events });
  const field = element("label", { class: "field roomy" }, "Or copy from a spell, monster or item", input);
  return [field, list, button("Copy", copy, { class: "" }), news];
}
