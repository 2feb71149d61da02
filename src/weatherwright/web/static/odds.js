// Fills in the odds beside a button afterwards, so that slow work never holds up a click.
//
// [data-load=URL]   is filled from that address. The fields of its form that any data-with names are sent along. It is
//                   empty whenever its answer is not of this very revision and these very fields.
// [data-slow]       such a slot is filled after the others
// [data-notes-of=ID]   lists the notes of the odds within that element, which has no room for them
// [data-lines-of=ID]   lists in full, button by button, the odds within that element that are shown in short
"use strict";

(() => {
  const PAUSE_MS = 120;
  const loaded = new Map();
  let loading;

  const slots = () => [...document.querySelectorAll("[data-load]")];
  const copyAs = (tag, { textContent }) => Object.assign(document.createElement(tag), { textContent });

  function addressOf(slot) {
    const url = new URL(slot.dataset.load, location.href);
    for (const name of slot.dataset.with?.split(" ") ?? []) url.searchParams.set(name, slot.closest("form").elements[name].value);
    url.searchParams.set("revision", document.body.dataset.revision);
    return url.href;
  }

  function fill() {
    for (const slot of slots()) slot.innerHTML = loaded.get(addressOf(slot)) ?? "";
    for (const list of document.querySelectorAll("[data-notes-of]")) {
      const notes = [...document.querySelectorAll(`#${list.dataset.notesOf} .odds-note`)].map((note) => `* ${note.textContent}`);
      list.textContent = [...new Set(notes)].join(" ");
    }
    for (const list of document.querySelectorAll("[data-lines-of]")) {
      const buttons = [...document.querySelectorAll(`#${list.dataset.linesOf} button:has(.odds-line)`)];
      list.replaceChildren(...buttons.flatMap((button) => [
        copyAs("dt", button.querySelector(".what")),
        ...[...button.querySelectorAll(".odds-line")].map((line) => copyAs("dd", line)),
      ]));
    }
  }

  // One at a time, and only once the GM pauses: the server works on one thing at once.
  async function load() {
    const wanted = slots().sort((a, b) => ("slow" in a.dataset) - ("slow" in b.dataset)).map(addressOf);
    for (const address of loaded.keys()) if (!wanted.includes(address)) loaded.delete(address);
    fill();
    const turn = (loading = {});
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    for (const address of wanted) {
      if (loading !== turn || Saves.pending()) return;
      if (loaded.has(address)) continue;
      const response = await Live.request(address).catch(() => null);
      if (response?.ok) loaded.set(address, (await response.text()).trim());
      fill();
    }
  }

  // A browser puts back a form's values after `pageshow`, and empties them after `reset`, with no event of their own.
  addEventListener("pageshow", () => setTimeout(load));
  document.addEventListener("reset", () => setTimeout(load));
  for (const name of ["input", "live:updated", "live:online", "saves:settled"]) document.addEventListener(name, load);
})();
