// Makes the screen's plain forms and links work in place, and gives them keys. Every page works without it.
//
// form[data-swap], a[data-swap]   the answer replaces the page, keeping focus, scroll and what is typed elsewhere
// form[data-live]                 is sent whenever one of its fields changes
// form.sticky                     keeps its choices after it is sent
// form[data-passes-time]          is taken out of the line of saves if a [data-attention] comes up before its turn
// [data-previews]                 a change within it presses the form's [data-preview] button
// [data-enter]                    says what Enter does in a field: see forms.html
// [data-first]                    takes the focus when a click opens its fold
// [data-attention=WHY]            takes the focus when a save brings it up
// [data-answer]                   is hidden while it answers an earlier state of a live form
// [data-key]                      is clicked, or focused, by that key
"use strict";

(() => {
  const TYPING_MS = 200;
  const root = document.documentElement;
  let typing;
  root.classList.add("scripted");

  async function send(form, submitter) {
    const choose = (name) => submitter?.getAttribute(`form${name}`) || form.getAttribute(name);
    const posts = choose("method") === "post";
    if (posts && !submitter?.hasAttribute("data-preview")) return Saves.add(choose("action"), form, submitter);
    if (Saves.pending()) await Saves.settled();
    const fields = new FormData(form, submitter), sentAt = performance.now();
    const query = new URLSearchParams([...fields].filter(([, value]) => value !== ""));
    const asked = posts ? Saves.ask(choose("action"), { method: "POST", body: fields }) : Saves.ask(`${choose("action")}?${query}`);
    if (!(await asked)) return;
    history.replaceState(null, "", document.body.dataset.address);
    if (![...form.elements].some((control) => Live.editedAt(control) > sentAt)) root.classList.remove("asking");
  }

  async function follow(link) {
    const url = new URL(link.getAttribute("href"), location.href);
    if (!(await Saves.ask(url))) return;
    root.classList.remove("asking");
    history.pushState(null, "", document.body.dataset.address);
    for (const form of document.querySelectorAll("form[data-swap]:not([method])")) form.reset();
    Saves.reveal(document.getElementById(url.hash.slice(1)))?.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-swap]") || event.submitter?.hasAttribute("data-plain")) return;
    event.preventDefault();
    if (event.submitter?.formMethod === "dialog") return; // Enter, where it does nothing
    clearTimeout(typing);
    send(event.target, event.submitter);
  });

  document.addEventListener("input", ({ target }) => {
    const form = target.form;
    form?.querySelector(`[data-file="${CSS.escape(target.name)}"]`)?.setAttribute("value", "");
    const preview = target.closest("[data-previews]") && form.querySelector("[data-preview]");
    if (!preview && !form?.matches("[data-live]")) return;
    if (!preview) root.classList.add("asking");
    clearTimeout(typing);
    const typed = target.matches("textarea, input:not([type])");
    typing = setTimeout(() => send(form, preview), typed ? TYPING_MS : 0);
  });

  function differsFromTheServers(control) {
    if (control.matches("select")) return control.selectedIndex !== Math.max(0, [...control.options].findIndex((one) => one.defaultSelected));
    if (control.matches("[type=checkbox], [type=radio]")) return control.checked !== control.defaultChecked;
    return control.matches("input:not([type])") && control.value !== control.defaultValue;
  }

  // A page is shown before its scripts have come, so what was chosen in the meantime has not been heard.
  document.addEventListener("DOMContentLoaded", () => {
    const controls = [...document.querySelectorAll("form[data-live]")].flatMap((form) => [...form.elements]);
    for (const control of controls.filter(differsFromTheServers)) control.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("click", (event) => {
    // The page may be new by a double click's second half, and its revision with it.
    if (event.detail > 1 && event.target.closest("form[data-swap][method=post] button")) return event.preventDefault();

    // Not under a finger, where it would bring up a keyboard.
    const first = event.pointerType === "mouse" && event.target.closest("summary")?.parentElement.querySelector("[data-first]");
    if (first) setTimeout(() => first.focus());

    const opener = event.target.closest("[data-opens]");
    if (opener) document.getElementById(opener.dataset.opens).showModal();
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.matches("[data-swap], [data-swaps] a")) {
      event.preventDefault();
      follow(link);
    } else if (Saves.pending() && !link.target) {
      // Leaving now would lose the saves that are waiting.
      event.preventDefault();
      Saves.settled().then(() => location.assign(link.getAttribute("href")));
    }
  });

  function pressEnter(field, job) {
    if (job !== "next") return document.getElementById(job)?.click();
    const fields = [...field.form.elements].filter((one) => one.matches("input:not([type]), select") && one.checkVisibility());
    const next = fields[fields.indexOf(field) + 1];
    next?.focus();
    next?.select?.();
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.matches("textarea")) return;
    const job = event.target.matches("input, select") && event.target.closest("[data-enter]")?.dataset.enter;
    if (!event.repeat && !job) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) pressEnter(event.target, job); // a held key is one press
  }, { capture: true });

  addEventListener("popstate", () => {
    if (!Pass.isAt(document.body.dataset.address)) location.reload();
  });

  const keysOn = document.getElementById("keys-on");
  keysOn.checked = localStorage.getItem("keys") !== "off";
  keysOn.addEventListener("change", () => localStorage.setItem("keys", keysOn.checked ? "on" : "off"));

  document.addEventListener("keydown", (event) => {
    const typingNow = event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
    if (event.key === "Escape" && typingNow) return event.target.blur();
    if (typingNow || event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!keysOn.checked || document.querySelector("dialog[open]")) return;
    const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!control) return;
    event.preventDefault();
    // A fold takes the focus too, so that Tab goes on into what it has opened.
    if (control.matches("input, summary")) control.focus();
    if (!control.matches("input")) control.click();
  });

  if (location.search.includes("outcome=")) history.replaceState(null, "", document.body.dataset.address);
  Saves.reveal(document.querySelector(".error"));
})();
