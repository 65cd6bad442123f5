// The dialog that lists the drafts.

import { byId, make, onClick } from "./dom";
import { allDrafts, type Draft, discard, draft } from "./drafts";

const PREVIEW_LINES = 8;

const dialog = byId("drafts", HTMLDialogElement);

export function startDraftList(resume: (chosen: Draft) => void): void {
  const item = (one: Draft) => {
    const name = one.name || one.file || one.text.trim().slice(0, 40).split("\n")[0] || "Empty";
    const isOpen = one.id === draft().id;
    const open = () => {
      dialog.close();
      if (!isOpen) resume(one);
    };
    const remove = () => {
      if (!confirm(`Delete the draft “${name}” for good?`)) return;
      discard(one);
      fill();
    };
    const when = new Date(one.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return make(
      "li",
      {},
      make(
        "button",
        { className: "draft", onclick: open },
        make("b", {}, name),
        make("small", {}, isOpen ? "open now" : when),
        make("pre", {}, one.text.trim().split("\n", PREVIEW_LINES).join("\n").slice(0, 1000)),
      ),
      make("button", { disabled: isOpen, onclick: remove }, "Delete"),
    );
  };
  const fill = () => byId("draft-list", HTMLElement).replaceChildren(...allDrafts().map(item));
  onClick("show-drafts", () => {
    fill();
    dialog.showModal();
  });
}
