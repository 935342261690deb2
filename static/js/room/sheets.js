// The panels around the table: chat, the last hand, options and the final score.

const byId = (id) => document.getElementById(id);
const FINAL_DELAY_MS = 3500; // time to look at the last showdown
let messagesShown, wasFinished;

async function load(element, path) {
  const response = await fetch(path).catch(() => null);
  if (response?.ok) element.innerHTML = await response.text();
  return response?.ok;
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-toggle][data-on]")) {
    button.setAttribute("aria-pressed", document.documentElement.dataset[button.dataset.toggle] === button.dataset.on);
  }
}

function scrollChat() {
  byId("chat-lines").scrollTop = byId("chat-lines").scrollHeight;
}

async function fetchChat(count) {
  if (!(await load(byId("chat-lines"), "chat/"))) return;
  messagesShown = count;
  document.body.classList.toggle("unread", !byId("chat").matches(":popover-open"));
  scrollChat();
}

export function updateSheets(frame) {
  const state = frame.dataset.state.split(" ");
  for (const button of document.querySelectorAll("[data-when]")) button.hidden = !state.includes(button.dataset.when);
  for (const spot of frame.querySelectorAll("[data-fill]:empty")) spot.append(byId(spot.dataset.fill).content.cloneNode(true));

  messagesShown ??= frame.dataset.messages;
  if (messagesShown !== frame.dataset.messages) fetchChat(frame.dataset.messages);

  const finished = state.includes("finished");
  if (finished && !wasFinished) {
    const watching = Number(frame.querySelector("[data-watching]")?.dataset.watching ?? 0) * 1000;
    setTimeout(() => byId("final")?.showPopover(), wasFinished === undefined ? 0 : FINAL_DELAY_MS + watching);
  }
  wasFinished = finished;
}

byId("last-hand").addEventListener("beforetoggle", ({ newState }) => newState === "open" && load(byId("last-hand-body"), "last-hand/"));
byId("chat").addEventListener("toggle", () => {
  document.body.classList.remove("unread");
  scrollChat();
});
document.addEventListener("preference", showSwitches);
showSwitches();
scrollChat();
