// What the page reads of the JSON of ../internal/bridge and package encounter.
// Go leaves out an empty list, so lists are optional.

export interface Methods {
  check: { request: Setup; result: Findings };
  read: { request: { name: string; data: string }; result: Opened };
  next: { request: Setup & { save: string; who: string[]; side: string }; result: Opened };
  odds: { request: Setup & { seed: string; trials: number }; result: Chart };
  start: { request: Setup & { seed: string; people: string[]; dice: DiceMode }; result: Scene };
  open: { request: { save: string }; result: Scene };
  do: { request: { command: string }; result: Scene };
  orders: { request: { who: string }; result: Orders };
  forecast: { request: object; result: Forecast };
  hint: { request: { who: string }; result: Hint };
}
export interface ToWorker { module: WebAssembly.Module; method: keyof Methods; request: string }
export type FromWorker = { reply: string } | { done: number; total: number };

export interface Source { name: string; source: string }
export interface Examples { encounters: Source[]; rules: Source[] }
export interface Setup { encounter: Source; rules: Source; files?: Source[] }
export interface Opened { kind: "encounter" | "rules" | "save"; text: string; warning?: string }
export interface Problem { file: string; line: number; column: number; message: string; warning: boolean }
export interface Findings {
  problems?: Problem[];
  system?: string;
  sides?: string[];
  combatants: number;
  registered?: { kind: string; name?: string; event?: string; systems: string[] }[];
}

export interface Interval { low: number; high: number }
export interface Shift extends Interval { change: number }
export interface Chance { p: number; interval?: Interval }
export interface Version { name: string; win: Record<string, Chance>; draw: Chance; mean_rounds: number }
export interface Chart {
  trials: number;
  sides: string[];
  versions: Version[];
  change?: { win: Record<string, Shift>; draw: Shift };
  notes?: string[];
}

export interface Forecast { exact: boolean; trials?: number; win: Record<string, number>; draw: number; interval?: Record<string, Interval> }
export interface Hint {
  who: string;
  side: string;
  exact: boolean;
  trials?: number;
  choices: { choice?: string; win: number; tied?: boolean }[];
  texts: string[];
}

export type DiceMode = "rolled" | "players" | "real";
// gm.js has the rest of the GM's commands.
export type Command =
  | { type: "step" | "advance" | "undo" | "redo" | "cancel" }
  | { type: "order"; who: string; actions: Action[] }
  | { type: "answer"; question: number; choice: string }
  | { type: "assign"; who: string; player: string }
  | { type: "wound" | "heal"; who: string; wound?: string; amount?: number }
  | { type: "set_dice"; dice: DiceMode }
  | { type: "switch_rule"; name: string; on: boolean };
export type Point = [x: number, y: number];
export interface Way { to?: Point; toward?: string; away_from?: string }
export interface Action extends Way { verb: string; target?: string; weapon?: string; power?: string; chain?: Action[] }
export interface Verb { word: string; fields?: string[]; required?: string; whole_round?: boolean }
export interface Offer { action: Action; text: string; free?: boolean; several?: boolean }
export interface Orders { who: string; legal?: Offer[] }
export interface System {
  verbs: Verb[];
  commands: string[];
  skills?: string[];
  conditions?: string[];
  answers: Record<string, string[] | null>;
  rungs?: { from: number; words: string[] };
}
export interface Card { effects?: string[]; declared?: string; plan?: string; healing?: string }
export interface Scene { view: View; system: System; cards: Card[]; orders?: Orders; text: string; save: string }

export interface View {
  system: string;
  round: number;
  over: boolean;
  outcome?: { winner: string; rounds: number };
  turns?: boolean;
  current?: string;
  actions_left?: number;
  order?: string[];
  waiting?: string[];
  situations?: Part[];
  topics: string[] | null;
  dice: DiceMode;
  combatants: Combatant[];
  aspects?: { name: string }[];
  rules?: { name: string; script?: string; on: boolean }[];
  question?: Question;
  can_undo: boolean;
  can_redo: boolean;
}
export interface Part { name: string; amount: number }
export interface Combatant {
  name: string;
  side: string;
  status: string;
  unit?: boolean;
  player?: string;
  declared?: Action[];
  always?: Record<string, string>;
  weapons?: string[];
  skills?: Part[];
  weapon?: string;
  armor?: string;
  at?: Point;
  speed?: number;
  reach?: number;
  track?: { name: string; slots: number; marked: number; extra?: number; absorbed?: number }[];
  stress?: { slots: number; marked?: number[] };
  penalty: number;
  next_action_penalty?: number;
  bleeding?: number;
  fate_points?: number;
  ratings?: Part[];
  situations?: Part[];
  effects?: Part[];
  aspects?: { name: string }[];
  resources?: Record<string, number>;
  vars?: Record<string, string | number | boolean>;
}
export interface Choice { id: string; text: string }
export interface Roll { who: string; kind: string; natural: number; parts?: Part[]; total: number }
export interface Question {
  id: number;
  who: string;
  prompt: string;
  choices?: Choice[];
  refused?: Choice[];
  default: string;
  rolls?: Roll[];
  dice?: { count: number; sides: number };
}
