// Posts the file of a form with data-upload, and shows how far it has got.
import { discard, draftsIn } from "./drafts/drafts.js";
import { announce } from "./frames.js";
import { hideRefusal, showRefusal } from "./refusals.js";

const dialog = document.getElementById("upload");
const [words, bar, notes] = ["p", "progress", "ul"].map((name) => dialog.querySelector(name));
const FAILED = { error: "The upload did not get through." };

function post(form) {
  // fetch cannot report the progress of an upload.
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.upload.onload = () => {
    words.textContent = "Working on it…";
    bar.removeAttribute("value");
  };
  request.open("POST", form.dataset.upload);
  request.send(new FormData(form));
  return new Promise((resolve) => (request.onloadend = () => resolve(request.response ?? FAILED)));
}

// A refusal is shown `beside` that element. Gives whether the file was taken.
export async function upload(target, beside = target) {
  const form = target.form;
  hideRefusal();
  let answer = { error: `That file is too large: it may be ${Math.floor(target.dataset.largest / 2 ** 20)} MB.` };
  if (!(target.files[0].size > target.dataset.largest)) {
    words.textContent = `Sending ${target.files[0].name}…`;
    Object.assign(bar, { value: 0, hidden: false });
    notes.replaceChildren();
    dialog.showModal();
    answer = await post(form);
  }
  target.value = "";
  if (answer.ok) discard(draftsIn(form));
  if (answer.warnings?.length) {
    words.textContent = "It is in. Some things to know:";
    bar.hidden = true;
    notes.append(...answer.warnings.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  } else dialog.close();
  if (answer.ok) announce("uploaded", answer);
  if (!answer.ok) showRefusal(beside, answer);
  else if (answer.then ?? form.dataset.then) location.hash = answer.then ?? form.dataset.then;
  return answer.ok;
}
