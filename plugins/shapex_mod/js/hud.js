// All that the player sees and clicks on a building beside its sprite: faults, and typed settings.

import { openDialog, spelt } from "./dialog.js";
import { game } from "./game.js";
import { STATION } from "./station.js";

/** @import { Design, Game } from "./data" */
/** @import { Station } from "./station.js" */

/** In the units that the game draws in. */
const TILE = 32;

/** @param {Game} mod */
export function addOverlay({ modInterface, signals }) {
  signals.gameStarted.add((/** @type {Game} */ root) => {
    root.camera.downPreHandler.add((/** @type {Game} */ at, /** @type {string} */ button) =>
      onPress(root, at, button),
    );
  });
  const methods = { regular: "drawForegroundStaticLayer", wires: "drawWiresForegroundLayer" };
  for (const [layer, method] of Object.entries(methods)) {
    /** @type {(this: Game, parameters: Game) => void} */
    const drawChunk = function ({ context }) {
      for (const entity of this.containedEntitiesByLayer[layer]) {
        if (hasNews(entity[STATION])) drawOver(context, entity[STATION]);
      }
    };
    modInterface.runAfterMethod(game.MapChunkView, method, drawChunk);
  }
}

/** @param {Station<Design> | undefined} station */
function hasNews(station) {
  return station && (station.work.hasDialog || station.fault);
}

/**
 * @param {Game} root
 * @param {Game} position
 * @param {string} button
 */
function onPress(root, position, button) {
  const { x, y } = root.camera.screenToWorld(position).toTileSpace();
  const station = root.map.getLayerContentXY(x, y, root.currentLayer)?.[STATION];
  const isClick = button === game.enumMouseButton.left && !root.camera.getIsMapOverlayActive();
  if (!isClick || !hasNews(station)) return undefined;
  openDialog(root, station);
  return game.STOP_PROPAGATION;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Station<Design>} station
 */
function drawOver(context, station) {
  const place = station.entity.components.StaticMapEntity;
  context.save();
  context.textAlign = "center";
  context.textBaseline = "middle";
  if (station.work.hasDialog) drawSettings(context, station, place);
  if (station.fault) drawAlarm(context, place.getTileSpaceBounds().getCenter().toWorldSpace());
  context.restore();
}

/**
 * The text turns with the sprite, which leaves room for it, but never stands on its head.
 * @param {CanvasRenderingContext2D} context
 * @param {Station<Design>} station
 * @param {Game} place
 */
function drawSettings(context, { work, settings }, { origin, rotation }) {
  const [x, y, width] = work.captionSpot.map((tiles) => tiles * TILE);
  context.save();
  context.translate((origin.x + 0.5) * TILE, (origin.y + 0.5) * TILE);
  context.rotate((rotation * Math.PI) / 180);
  context.translate(x - TILE / 2, y - TILE / 2);
  if (rotation === 180) context.rotate(Math.PI);
  context.font = "bold 4.5px sans-serif";
  context.fillStyle = "#55575a";
  context.fillText(Object.values(settings).map(spelt).join(", "), 0, 0, width);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {{ x: number, y: number }} middle
 */
function drawAlarm(context, { x, y }) {
  context.beginPath();
  context.arc(x, y - 1.5, 6.5, 0, 2 * Math.PI);
  context.fillStyle = "#e5484d";
  context.fill();
  context.font = "bold 10px sans-serif";
  context.fillStyle = "#fff";
  context.fillText("!", x, y - 1);
}
