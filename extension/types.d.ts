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
}

interface LocatorView {
  locator: unknown;
  label: string;
  words: string;
  percent: number;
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
  statuses: StatusView[];
}

interface PopupView {
  dialects: [name: string, title: string][];
  dialect: string;
  pick: ChainView | null;
}

interface CardView {
  description: string;
  best: LocatorView;
  dialect: string;
  fallbacks: number;
}
