// The code editor, Ace, behind the few things that the views need of it.

import { byId } from "./dom.js";

/** @type {any} */
const ace = Reflect.get(globalThis, "ace");
// Its styles come as a file, since the content security policy refuses inline ones.
ace.config.set("useStrictCSP", true);
ace.config.set("loadWorkerFromBlob", false);

const MARGIN = 10;
// Only colours for both program formats. What is valid is for Python to say.
const PROGRAM_WORDS = [
  { token: "comment", regex: /#.*$/ },
  { token: "keyword", regex: /^\s*rules\b|\bNone\b/ },
  { token: "string", regex: /(?:[A-Za-z0-9][a-z-]|--){4,6}(?::[\w-]+)*(?![\w-])/, onMatch: code },
  { token: "variable", regex: /\br\d+\b/ },
  { token: ["keyword.operator", "support.function"], regex: /(=\s*)([a-z_]\w*)(?=\s+[^\s#])/ },
  { token: "constant.numeric", regex: /\b\d+\b/ },
  { token: "text", regex: /\w+/ },
];

/** @param {string} word */
function code(word) {
  return /[A-Z-]/.test(word) ? "string" : "text";
}

function programMode() {
  const mode = new (ace.require("ace/mode/text").Mode)();
  const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");
  mode.lineCommentStart = "#";
  mode.HighlightRules = class extends TextHighlightRules {
    $rules = { start: PROGRAM_WORDS.map((rule) => ({ ...rule })) };
  };
  return mode;
}

export class Editor {
  #ace;
  #quiet = false;
  #id = "";
  /** @type {(() => void)[]} */ #unmark = [];

  /**
   * @param {string} id
   * @param {{ language: "python" | "program", label: string,
   *   onedit: (text: string) => void, onrun: () => void }} options
   */
  constructor(id, { language, label, onedit, onrun }) {
    this.#ace = ace.edit(byId(id), {
      mode: language === "python" ? "ace/mode/python" : programMode(),
      newLineMode: "unix",
      useWorker: false,
      showPrintMargin: false,
      showFoldWidgets: false,
      displayIndentGuides: false,
      highlightActiveLine: false,
      highlightGutterLine: false,
      wrap: true,
      // Tab passes the editor by until Enter is pressed, and Escape leaves it.
      enableKeyboardAccessibility: true,
      textInputAriaLabel: label,
    });
    // The gutter would be a stop for Tab too, with nothing in it to operate.
    const gutter = byId(id).querySelector(".ace_gutter");
    gutter?.removeAttribute("tabindex");
    gutter?.setAttribute("aria-hidden", "true");
    this.#ace.renderer.setScrollMargin(MARGIN, MARGIN);
    this.#ace.renderer.setPadding(MARGIN);
    // These would load parts of Ace that the site leaves out.
    const absent = ["showSettingsMenu", "goToNextError", "goToPreviousError", "openCommandPalette"];
    this.#ace.commands.removeCommands([...absent, "gotoline", "modeSelect"]);
    this.#ace.commands.addCommand({
      name: "run",
      bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" },
      exec: onrun,
    });
    // Ace misses a change of width that happens while its view is hidden.
    new ResizeObserver(() => this.#ace.resize(true)).observe(byId(id));
    this.#ace.on("change", () => this.#quiet || onedit(this.#ace.getValue()));
  }

  /**
   * Ctrl-Z reaches back only to here, so it cannot take away another document's or tab's text.
   * @param {string} text
   * @param {string} id The document's.
   */
  show(text, id) {
    const isSame = id === this.#id;
    this.#id = id;
    if (text.replace(/\r\n?/g, "\n") !== this.#ace.getValue()) {
      const cursor = this.#ace.getCursorPosition();
      this.#quiet = true;
      this.#ace.session.setValue(text);
      this.#quiet = false;
      if (isSame) this.#ace.moveCursorToPosition(cursor);
      else this.#ace.session.setScrollTop(-MARGIN);
    } else if (!isSame) {
      this.#ace.session.getUndoManager().reset();
    }
  }

  /**
   * Marks one line, or none.
   * @param {number | null} line
   * @param {"error" | "current"} kind
   */
  mark(line, kind) {
    for (const undo of this.#unmark.splice(0)) undo();
    if (!line) return;
    const { session } = this.#ace;
    const row = Math.min(line, session.getLength()) - 1;
    const marker = session.addMarker(new ace.Range(row, 0, row, Infinity), `line-${kind}`, "fullLine");
    session.addGutterDecoration(row, `gutter-${kind}`);
    this.#unmark.push(
      () => session.removeMarker(marker),
      () => session.removeGutterDecoration(row, `gutter-${kind}`),
    );
    if (!this.#ace.isFocused()) this.#ace.renderer.scrollCursorIntoView({ row, column: 0 }, 0.3);
  }

  /** @param {number} line */
  goTo(line) {
    this.#ace.gotoLine(line);
    this.#ace.focus();
  }
}
