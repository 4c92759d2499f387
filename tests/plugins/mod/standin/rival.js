// Somebody else's mod. It takes a colour as its file is read, and the rest as it starts.

/* global shapez */

for (const [letter, name] of Object.entries({ o: "apricot", k: "coal", _: "link" })) {
  shapez.enumShortcodeToColor[letter] = name;
  shapez.enumColorToShortcode[name] = letter;
  shapez.COLOR_ITEM_SINGLETONS[name] = new shapez.ColorItem(name);
}

/* eslint-disable no-unused-vars -- the loader looks for these two */
const METADATA = { id: "rival", name: "Rival" };

class Mod extends shapez.Mod {
  init() {
    this.modInterface.registerSubShapeType({ id: "line", shortCode: "L" });
    this.modInterface.registerSubShapeType({ id: "tee", shortCode: "T" });
    this.signals.modifyLevelDefinitions.add((levels) => (levels[7].shape = "TuTuTuTu"));
    this.signals.gameInitialized.add(
      () => (shapez.enumColorMixingResults.apricot = { red: "coal" }),
    );
  }
}
