// Shapes that cross between the worker, the content scripts and the popup.
// The views mirror host/surefoot/messaging/views.py.

interface FrameAddress {
  tab: number;
  frame: number;
}

interface ProblemView {
  code: string;
  message: string;
}

interface Reply {
  // biome-ignore lint/suspicious/noExplicitAny: the request decides the type
  result?: any;
  problem?: ProblemView;
}

interface ScoreView {
  value: number;
  factors: { label: string; points: number }[];
}

interface ExplanationView {
  summary: string;
  points: ScoreView;
  strategy_score: ScoreView;
  four_factor_score: ScoreView | null;
  helps?: string[];
  hurts?: string[];
  advice?: string;
}

interface LocatorView {
  locator: unknown;
  label: string;
  words: string;
  percent: number;
  ordinary_percent: number;
  grade: "strong" | "fair" | "weak";
  matches: number | null;
  warnings: string[];
  explanation: ExplanationView | null;
  code: Record<string, { text?: string; reason?: string }>;
}

interface ChainView {
  description: string;
  locators: LocatorView[];
  headings: (string | null)[];
  no_code: string | null;
}

interface StatusView {
  text: string;
  grade: LocatorView["grade"] | null;
}

interface CheckView {
  verdict: "found" | "healed" | "refused";
  title: string;
  reason: string;
  percent: number | null;
  points: ScoreView | null;
  nearest: { name: string; ruled_out: string }[];
  suggestions: { name: string; reason: string; best: LocatorView }[];
  statuses: StatusView[];
}

interface SearchView {
  tab: number;
  words: string;
  state: "working" | "found" | "close" | "nothing";
  status: string;
  download: { done: number; total: number } | null;
  notice: string;
  matches: {
    ref: number;
    name: string;
    place: string;
    score: string;
    parts: [label: string, value: string][];
  }[];
}

interface PopupView {
  dialects: [name: string, title: string][];
  dialect: string;
  pick: ChainView | null;
}

interface CardView {
  description: string;
  dialect: string;
  faces: Record<
    string,
    Pick<LocatorView, "percent" | "ordinary_percent" | "grade" | "warnings"> & {
      code: string | null;
      more: number;
    }
  >;
}

type Purpose = "hover" | "visible" | "absent" | "text" | "value";

/** In session storage while a recording runs. */
interface Recording {
  id: string;
  paused: boolean;
  tabs: number[];
  settings: PageSettings;
  /** Keys the marks that tell secrets apart. The host never gets it. */
  salt: number[];
}

/** Stands for text that stays in the page. */
interface Secret {
  label: string;
  field?: string;
  mark?: number;
}

/** See host/surefoot/flows/recording/events.py. */
type RecordedEvent = { kind: string } & Record<string, unknown>;

interface Sighting {
  ref: number;
  capture?: { element: ElementFacts; approach?: string };
}

interface StepView {
  id: string;
  words: string;
  note?: string;
  percent?: number;
  grade?: LocatorView["grade"];
  is_absence?: boolean;
  effect?: string;
}

interface StepsView {
  steps: StepView[];
  is_full: boolean;
  name: string | null;
  setup: string;
  is_changed: boolean;
  undo: string | null;
}

interface SlotView {
  slot: string;
  label: string;
  kind: "text" | "spare" | "tick" | "variable" | "secret";
  value: string | boolean;
  can_be_secret: boolean;
}

interface StepForm {
  slots: SlotView[];
  is_cut: boolean;
  effect: string;
  picks: [part: string, caption: string][];
}

/** In session storage while the user picks a step's element again. */
interface Repick {
  tab: number;
  step: string;
  part: string;
}

interface ChoiceView {
  place: number;
  words: string;
  code: string | null;
  dialect: string | null;
  no_code: string | null;
  percent: number;
  ordinary_percent: number;
  grade: LocatorView["grade"];
}

interface FlowsView {
  folder: string;
  names: string[];
  unfinished: string[];
  formats: [name: string, title: string][];
  script_formats: string[];
  opened_from: Record<string, string>;
  setups: Record<string, string>;
}

interface ExportOutcome {
  path?: string;
  warnings: string[];
}
