// The Chinese-poker table: joins the setter to the live room.

import { onFrame, play, send } from "../room/room.js";
import { enableDragging } from "./dragging.js";
import { ROWS, Setter } from "./setter.js";

const SAVED = `draft ${location.pathname}`;
let setter, turn, wantsHint;

const button = (name) => setter.root.querySelector(`[data-draft=${name}]`);

function drafted(draft) {
  button("confirm").disabled = !draft.complete;
  button("reset").disabled = !draft.placed.length;
  sessionStorage.setItem(SAVED, JSON.stringify({ turn, placed: draft.placed })); // a reload keeps it too
}

function showHint() {
  const hint = JSON.parse(document.getElementById("hint").value || "null");
  if (!hint || !wantsHint) return;
  wantsHint = false;
  button("hint").removeAttribute("aria-busy");
  setter.lay(ROWS.flatMap((row) => hint[row].map((card) => [card, row])));
}

const actions = {
  reset: () => setter.lay([]),
  confirm: () => play(setter.draft.move),
  hint() {
    wantsHint = true;
    button("hint").setAttribute("aria-busy", "true");
    showHint();
    if (wantsHint) send("do/hint/");
  },
};

onFrame((frame) => {
  if (frame.dataset.turn !== turn) {
    ({ turn } = frame.dataset);
    wantsHint = false;
    document.getElementById("caution").togglePopover(false);
    setter = turn ? new Setter(frame.querySelector("#mine"), drafted) : null;
    const saved = JSON.parse(sessionStorage.getItem(SAVED));
    setter?.sort();
    setter?.lay(saved?.turn === turn ? saved.placed : []);
  }
  if (setter) showHint();
});

document.addEventListener("preference", ({ detail }) => detail === "sort" && setter?.sort());

document.addEventListener("click", ({ target }) => {
  if (!setter?.root.contains(target)) return;
  const [action, card, row] = ["[data-draft]", "button.card", "[data-row]"].map((selector) => target.closest(selector)?.dataset);
  if (action) actions[action.draft]();
  else if (card) setter.tapCard(card.card);
  else if (row) setter.tapRow(row.row);
});

enableDragging("#mine button.card", (dragged, under) => {
  const find = (selector) => under.find((element) => element.matches(`#mine ${selector}`))?.dataset;
  if (setter?.root.contains(dragged)) setter.drop(dragged.dataset.card, find("[data-row]")?.row, find("button.card")?.card);
});

// By physical key, so that a Russian layout works too.
document.addEventListener("keydown", (event) => {
  if (!setter || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, .sheet")) return;
  const row = ROWS[event.code.match(/^(?:Digit|Numpad)([123])$/)?.[1] - 1];
  if (row) setter.tapRow(row);
  else if (event.code === "Backspace") setter.undo();
  else if (event.code === "ArrowRight") setter.step(1);
  else if (event.code === "ArrowLeft") setter.step(-1);
  else return;
  event.preventDefault();
  if (!event.target.matches(".card")) event.target.blur(); // so that Enter confirms, rather than press Reset again
});
