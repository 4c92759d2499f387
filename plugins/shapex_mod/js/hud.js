// All that the player sees and clicks beside the sprites: faults, and typed settings.

import { openDialog, spelt } from "./dialog.js";
import { asHtml, game } from "./game.js";

/** @import { Game } from "./data" */
/** @import { Station } from "./station.js" */

const STATION_KEY = Symbol("station");
/** @type {WeakMap<Game, Set<string>>} */
const toldIn = new WeakMap();

/**
 * Let clicks and drawing find an entity's station.
 * @param {Game} entity
 * @param {Station} station
 */
export function watch(entity, station) {
  entity[STATION_KEY] = station;
}

/**
 * Notify the player, unless this game has told of the same fault already.
 * @param {Game} root
 * @param {string} subject
 * @param {string} fault
 */
export function tellOnce(root, subject, fault) {
  const told = toldIn.get(root) ?? new Set();
  if (told.has(fault)) return;
  toldIn.set(root, told.add(fault));
  const message = fault.startsWith(`${subject} `) ? fault : `${subject}: ${fault}`;
  console.warn(message);
  root.hud.signals.notification.dispatch(asHtml(message), game.enumNotificationType.error);
}

export class Overlay extends game.GameSystem {
  /** @param {Game} root */
  constructor(root) {
    super(root);
    root.signals.postLoadHook.add(() => root.camera.downPreHandler.add(this.onPress, this));
  }

  /**
   * @param {Game} position
   * @param {string} button
   */
  onPress(position, button) {
    const { root } = this;
    const { x, y } = root.camera.screenToWorld(position).toTileSpace();
    /** @type {Station | undefined} */
    const station = root.map.getLayerContentXY(x, y, root.currentLayer)?.[STATION_KEY];
    const isClick = button === game.enumMouseButton.left && !root.camera.getIsMapOverlayActive();
    if (!isClick || !station || !(station.fault || station.design.hasDialog)) return undefined;
    openDialog(root, station);
    return game.STOP_PROPAGATION;
  }

  /**
   * @param {{ context: CanvasRenderingContext2D }} parameters
   * @param {Game} chunk
   */
  drawChunk({ context }, chunk) {
    for (const entity of chunk.containedEntitiesByLayer.regular) {
      /** @type {Station | undefined} */
      const station = entity[STATION_KEY];
      if (!station || !(station.fault || station.design.hasDialog)) continue;
      const middle = entity.components.StaticMapEntity.getTileSpaceBounds().getCenter();
      const { x, y } = middle.toWorldSpace();
      context.save();
      context.translate(x, y);
      context.textAlign = "center";
      context.textBaseline = "middle";
      if (station.design.hasDialog) drawSettings(context, station);
      if (station.fault) drawAlarm(context);
      context.restore();
    }
  }
}

/**
 * A tile is 32 wide here.
 * @param {CanvasRenderingContext2D} context
 * @param {Station} station
 */
function drawSettings(context, station) {
  const text = Object.values(station.settings).map(spelt).join(", ");
  context.font = "bold 5px sans-serif";
  context.fillStyle = "#55575a";
  context.fillText(text, 0, 7.5, 26);
}

/** @param {CanvasRenderingContext2D} context */
function drawAlarm(context) {
  context.beginPath();
  context.arc(0, -1.5, 6.5, 0, 2 * Math.PI);
  context.fillStyle = "#e5484d";
  context.fill();
  context.font = "bold 10px sans-serif";
  context.fillStyle = "#fff";
  context.fillText("!", 0, -1);
}
