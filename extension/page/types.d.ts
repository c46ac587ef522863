// The page script's side of host/surefoot/model.

type Query = { holding?: Query; nth?: number } & (
  | { by: "role"; role: string; name?: string; exact?: boolean }
  | { by: "label"; text: string; exact?: boolean }
  | { by: "text"; text: string; exact?: boolean }
  | { by: "caption"; attribute: string; text: string; exact?: boolean }
  | { by: "test_id"; value: string; attribute?: string }
  | { by: "markup"; tag?: string; id?: string; classes?: string[]; attributes?: [string, string][] }
  | { by: "tag_text"; tag: string; text: string; exact?: boolean }
  | { by: "label_target"; tag: string; text: string; exact?: boolean; wrapped?: boolean }
  | { by: "path"; steps: [string, number][]; syntax?: "css" | "xpath" }
  | { by: "css"; selector: string }
  | { by: "xpath"; expression: string }
  | { by: "point"; x: number; y: number }
);

type Scope = Document | Element;

interface Locator {
  target: Query;
  scope?: Query[];
  hosts?: Query[];
  shallow?: boolean;
}

interface PageSettings {
  testIdAttributes: string[];
}

/** A query, and the same idea in CSS or XPath for dialects that cannot write it. */
interface Proposal {
  query: Query;
  standIn?: Query;
}

interface Clue {
  most: number;
  own?: string[];
  row?: string;
  around?: string;
  kind?: string;
}

interface Prefilter {
  above: number;
  sampled: number;
  centre: [number, number];
  clues: Clue[];
}

type Sought = Pick<Description, "tag" | "role" | "visible"> & { prefilter?: Prefilter };

interface Wording {
  text: string;
  exact: boolean;
}

interface Fact {
  query: Query;
  count: number;
  within: number[];
  hidden: number;
  in_other_roots: number;
  levels_up?: number;
  stand_in?: Fact;
}

interface Description {
  tag: string;
  role: string;
  name: string;
  text: string;
  label: string;
  badge: string;
  attributes: Record<string, string>;
  classes: string[];
  icon: string[];
  items: string[][];
  in_row: boolean;
  section: string;
  header: string;
  before: string[];
  after: string[];
  landmark: string;
  ancestry: string[];
  path: string;
  box: number[];
  visible: boolean;
  unseen: boolean;
  context: Context;
}

type Mention = [
  kind: "row" | "column" | "heading" | "title" | "label" | "dialog" | "note",
  text: string,
  column: string,
];

interface Context {
  mentions: Mention[];
  in_dialog: boolean;
  paint: string;
  reacts: boolean;
}

interface ElementFacts {
  facts: Fact[];
  anchors: { facts: Fact[]; path?: Fact }[];
  hosts: { facts: Fact[]; closed: boolean }[];
  fingerprint: { element: Description; look_alikes: Description[] };
}

interface Listed {
  ref: number;
  block: number;
  tag?: string;
  role?: string;
  type?: string;
  name?: string;
  text?: string;
  beside?: string;
  hints?: string;
  icon?: string;
  marks?: string;
  id?: string;
  classes?: string;
  options?: string;
  section?: string;
  header?: string;
  acts?: boolean;
  editable?: boolean;
  opens?: boolean;
  disabled?: boolean;
  transparent?: boolean;
  out_of_sight?: boolean;
  edges?: string;
}

interface Block {
  parent: number;
  start: number;
  end: number;
  marks: string;
}

type Columns = Record<string, [distinct: (string | boolean)[] | null, numbers: number[]]>;

interface Inventory {
  origin: string;
  texts: string[];
  blocks: Columns;
  listed: Columns;
}

/** Which elements around, inside or near another a locator's claim is about. */
interface WantedRelative {
  axis: "around" | "inside" | "near";
  address: string;
  role: string;
  isText: boolean;
}

type InOnePass = <Args extends unknown[], Result>(
  work: (...args: Args) => Result,
) => (...args: Args) => Result;

/** A request or timer of the page. Without a cause it is background work. */
interface Work {
  kind: "request" | "timer";
  cause: "input" | "load" | null;
  /** Its address without numbers, or its delay. */
  name: unknown;
  repeats: boolean;
  window: Window;
  /** The type of the input, then the names of the work that led from it to this. */
  lineage: unknown[];
  isSave: boolean;
  since: number;
  delay: number;
}

interface WorkOptions {
  counts?: boolean;
  repeats?: boolean;
  mayBeOwed?: boolean;
  /** It is a part of the work before it. */
  follows?: boolean;
  save?: unknown;
  delay?: number;
}

interface Activity {
  /** The work that may bring the next screen. */
  open: Set<Work>;
  /** The work that would be lost if the page left. */
  owed: Set<Work>;
  /** The names of requests that outlasted a step's time. */
  endless: Set<unknown>;
  /** The addresses and delays of the work since the last action. */
  seen: Set<unknown>;
  /** What could be used before the last action, and how it looked. */
  screen: [Element, string][];
  actedOn: Element | null;
  causedAt: number;
  owedAt: number;
  /** The page's `setTimeout`, unwatched. */
  later: (callback: (value?: unknown) => unknown, ms?: number) => number;
}

/** What a step asks of its element. See flows/replaying/actionability.py. */
interface Needs {
  enabled: boolean;
  uncovered: boolean;
  field: boolean;
  itself: boolean;
  control: ControlKind | null;
  spot: Spot | null;
  reach: [left: number, top: number, right: number, bottom: number];
  action: "pointer" | "keys" | null;
  scroll: "freely" | "gently" | "never";
  notesScreen: boolean;
  typing: { append: boolean; isSecret: boolean } | null;
}

type Point = [x: number, y: number];

interface Spot {
  x: number;
  y: number;
  size: [width: number, height: number] | null;
}

/** How a field takes its text. See flows/replaying/keystrokes.py. */
type FieldKind = "plain" | "box" | "segments" | "editor" | "code" | "whole" | "list";

/** The point that takes a click, or what is in the way. */
type Aim = Point | string;

type ControlKind = keyof typeof CONTROLS_BY_KIND;
