// Teaches the game new kinds and colours. A letter that another mod has taken stays that mod's.

import { DATA } from "./data";
import { asUrl, game } from "./game.js";

/** @import { Game } from "./data" */

/** @param {Game} modInterface */
export function addKinds(modInterface) {
  for (const { letter, outline } of DATA.kinds) {
    if (game.enumShortcodeToSubShape[letter]) continue;
    modInterface.registerSubShapeType({
      id: `shapex_${letter}`,
      shortCode: letter,
      weightComputation: () => 0, // It is made, and never mined.
      /** @param {{ context: CanvasRenderingContext2D, quadrantSize: number, layerScale: number }} _ */
      draw({ context, quadrantSize, layerScale }) {
        // The origin is in the middle of the quadrant.
        const [half, size] = [quadrantSize / 2, quadrantSize * layerScale];
        context.beginPath();
        for (const [x, y] of outline) context.lineTo(x * size - half, y * size + half);
        context.closePath();
        context.fill();
        context.stroke();
      },
    });
  }
}

/**
 * The game has no API for colours, so this fills its tables.
 * @param {Game} modInterface
 */
export function addColors(modInterface) {
  for (const { letter, rgb, sprite, lamp } of DATA.colors) {
    if (game.enumShortcodeToColor[letter]) continue;
    // Saves hold this name. The letter is all that is sure to stay the same.
    const name = `shapex_${letter}`;
    game.enumColors[name] = name;
    game.enumColorToShortcode[name] = letter;
    game.enumShortcodeToColor[letter] = name;
    game.enumColorsToHexCode[name] = rgb;
    game.enumColorMixingResults[name] = {}; // Of a pair with no entry, the mixer gives the first.
    game.COLOR_ITEM_SINGLETONS[name] = new game.ColorItem(name);
    modInterface.registerSprite(`sprites/colors/${name}.png`, asUrl(sprite));
    modInterface.registerSprite(`sprites/wires/display/${name}.png`, asUrl(lamp));
  }
  for (const letters of DATA.mixes) {
    const [first, second, mixed] = letters.map((letter) => game.enumShortcodeToColor[letter]);
    game.enumColorMixingResults[first][second] ??= mixed;
  }
}
