// A saved mark goes into the browser's storage first, and leaves it only when the gradebook has it.
// In an offline copy the marks stay there, and are downloaded.

const OUTBOX = `marking/${start.scope}/mark/`;
const UNDOWNLOADED = `marking/${start.scope}/undownloaded`;

const outbox = {
  /** By answer: {key, change}, and `refusal` if the server would not take it. */
  posts: new Map(),
  trouble: "",

  load() {
    this.posts = new Map(storage.entries(OUTBOX).map((post) => [post.change.id, post]));
  },

  put(post) {
    this.posts.set(post.change.id, post);
    storage.set(OUTBOX + post.change.id, post);
    if (isOffline) storage.set(UNDOWNLOADED, true);
  },

  remove(id) {
    this.posts.delete(id);
    storage.remove(OUTBOX + id);
  },

  waiting() {
    return [...this.posts.values()].filter((post) => !post.refusal);
  },

  refused() {
    return [...this.posts.values()].filter((post) => post.refusal);
  },

  async send() {
    showStatus();
    if (isOffline) return;
    await inTurn(async () => {
      let trouble = "";
      for (const post of this.waiting()) {
        try {
          this.settle(post, await ask("save", post));
        } catch (error) {
          trouble = error.message;
          if (trouble === UNREACHABLE) break;
        }
      }
      this.trouble = trouble;
    });
    showStatus();
  },

  settle(post, { outcome, row }) {
    const { id } = post.change;
    if (this.posts.get(id) === post) {
      if (outcome === "saved" || outcome === "already saved") this.remove(id);
      else this.put({ ...post, refusal: outcome });
    }
    noteSaving(post, row);
  },

  download() {
    this.load();
    const [gradebook] = start.scope.split("/");
    const returned = { format: 1, gradebook, assignment: start.assignment, marks: [...this.posts.values()] };
    const file = new Blob([JSON.stringify(returned, null, 1)], { type: "application/json" });
    make("a", { href: URL.createObjectURL(file), download: `${start.assignment}-${start.marker}-marks.json` }).click();
    storage.remove(UNDOWNLOADED);
    showStatus();
  },

  wouldBeMissed() {
    return isOffline ? Boolean(storage.get(UNDOWNLOADED)) : this.posts.size > 0;
  },
};

function showStatus() {
  const [words, kind] = statusOf();
  if ((words.textContent ?? words) !== $("status").textContent) $("status").replaceChildren(words);
  $("status").className = kind;
}

function reviewButton(noun, unsaved) {
  const review = () => openQuestion(unsaved()[0].key, unsaved()[0].id);
  return button(`${counted(unsaved().length, noun)} not saved: review`, review, "trouble");
}

function statusOf() {
  const kept = storage.isLasting ? "kept in this browser" : "lost if you close this page";
  const drafts = () => [...view.drafts.values()].filter((left) => left.id !== view.open?.id);
  if (drafts().length && !outbox.trouble) return [reviewButton("draft", drafts), ""];
  if (isOffline) {
    if (!outbox.wouldBeMissed()) return [outbox.posts.size ? "All downloaded" : "Offline copy", "soft"];
    return [`${counted(outbox.posts.size, "mark")}, ${kept}`, storage.isLasting ? "soft" : "trouble"];
  }
  const refused = () => outbox.refused().map(({ key, change }) => ({ key, id: change.id }));
  if (refused().length) return [reviewButton("mark", refused), ""];
  const waiting = outbox.waiting().length;
  if (!waiting) return [view.drafts.size ? "Enter saves" : "All saved", "soft"];
  if (!outbox.trouble) return ["Saving…", "soft"];
  return [`${outbox.trouble} ${counted(waiting, "mark")} waiting, ${kept}.`, "trouble"];
}
