// The box in which a player says what they do. The server reads the line, and answers with buttons like any others.
"use strict";

const box = (() => {
  const PICKS = { y: 1, yes: 1, ok: 1, 1: 1, 2: 2, 3: 3 };
  const DROPS = ["no", "cancel", "never mind"];
  const UNDO = /^(?:(?:no|wait|oops|sorry|hang on)\W+)*(?:undo|take (?:that|it) back)(?: that| it| please)?\W*$/;
  const field = () => document.getElementById("box-text");
  const reading = () => document.getElementById("reading");
  const moment = () => document.getElementById("table").dataset.moment;
  const past = []; // lines that the arrow keys bring back
  let recalled = 0;
  let readAt = null;
  let busy = false;

  const close = () => reading()?.replaceChildren();

  // What has been typed since stays.
  function forget(text) {
    if (field()?.value === text) field().value = "";
  }

  async function read(form, text) {
    const body = new URLSearchParams({ text, moment: moment() });
    const answer = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
    if (!answer.ok) return complain((await answer.json()).detail);
    complain("");
    reading().innerHTML = await answer.text();
    htmx.process(reading()); // or it would not know which button was pressed
    readAt = body.get("moment");
    const sure = reading().querySelector("button[data-sure], [data-sure] button");
    if (!sure?.form.matches("[data-aside]")) forget(text); // chat may yet be refused
    sure?.click();
  }

  document.addEventListener("submit", async (event) => {
    if (event.target.id === "act" && event.submitter?.closest("#reading")) setTimeout(close);
    if (event.target.id !== "box-form") return;
    event.preventDefault();
    const text = field().value;
    const word = text.trim().toLowerCase();
    const picked = Object.hasOwn(PICKS, word) && document.getElementById(`read-${PICKS[word]}`);
    const undo = UNDO.test(word) && document.querySelector("#undo:enabled");
    if (picked || undo || (DROPS.includes(word) && reading().querySelector(".offer"))) {
      forget(text);
      return picked || undo ? (picked || undo).click() : close();
    }
    if (busy) return;
    busy = true;
    recalled = past.push(text);
    await read(event.target, text).catch(() => complain(UNANSWERED));
    busy = false;
  });

  document.addEventListener("live:sent", ({ target }) => {
    if (!target.closest("#reading")) return;
    forget(past.at(-1));
    close();
    field().focus();
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-dismiss]")) return;
    close();
    field().focus();
  });

  document.addEventListener("keydown", (event) => {
    if (!field() || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") close();
    if (event.key === "/" && !event.target.matches("input, select, textarea")) {
      event.preventDefault();
      field().focus();
    }
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && event.target === field() && !event.isComposing && [undefined, "", past[recalled]].includes(field().value)) {
      event.preventDefault();
      recalled = Math.min(past.length, Math.max(0, recalled + step));
      live.touched.add(Object.assign(field(), { value: past[recalled] ?? "" }));
    }
  });

  // A redraw leaves the reading alone, but one that was made for another moment is of no more use.
  return { settle: (own) => (own || readAt !== moment()) && close() };
})();
