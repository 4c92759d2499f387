// The builder puts DATA at the top of the mod (manifest.py, builder.py), then joins the modules.

/** A shape's code, a colour's letter or a setting's text; null is Python's None. */
export type Value = string | null;

export interface Port {
  name: string;
  register: string;
  type: string;
  isOptional: boolean;
  /** What an optional port stands for when it is left out. */
  fallback: Value;
}

export interface Variant {
  values: Record<string, Value>;
  sprite: string;
  ghost: string;
  panel: string;
}

export interface Design {
  id: string;
  title: string;
  description: string;
  program: string;
  isMachine: boolean;
  isRepeatable: boolean;
  speed: number;
  unlockLevel: number;
  inputs: Port[];
  outputs: Port[];
  settings: (Port & { choices: Value[] })[];
  hasDialog: boolean;
  picture: string | null;
  icon: string;
  variants: Variant[];
}

export const DATA: {
  id: string;
  name: string;
  version: string;
  author: string;
  rules: string;
  kinds: { letter: string; outline: [number, number][] }[];
  colors: { letter: string; rgb: string; sprite: string; lamp: string }[];
  mixes: [string, string, string][];
  buildings: Design[];
  /** In a live mod only. */
  address: string;
  /** In any other: what to load, and each file deflated and in base64. */
  plugins: string[];
  files: Record<string, string>;
};

/** The parameters of the bridge's `run`. */
export interface Request {
  rules: string;
  program: string;
  registers: Record<string, { type: string; value: Value }>;
  state: object | null;
}

export type Outcome =
  | { fault: string }
  | { registers: Record<string, string>; types: Record<string, string>; state?: object };

/** Where a building's program runs. */
export interface Engine {
  /** Whether the code stays the same, so that answers may be cached. */
  readonly isFixed: boolean;
  /** Never rejects: a failed start becomes each run's fault. */
  start(): Promise<void>;
  /** Calls `settle` now or later, or returns false if the building must ask again. */
  run(design: Design, request: Request, settle: (outcome: Outcome) => void, now: number): boolean;
  /** Changes when a fault of this design may have been mended. */
  epoch(design: Design): number;
}

/** An object of the game's, which publishes no types. */
export type Game = any;
