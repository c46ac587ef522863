// The page script's side of host/surefoot/model/links.py.

interface Words {
  text: string;
  fit: "part" | "whole" | "own" | "pattern";
  flags: string;
}

interface Compound {
  combinator: string;
  css: string;
  tests: (
    | LinkOf<"keep_words" | "keep_state">
    | { link: "keep_css"; pseudo_class: string; alternatives: Compound[][] }
  )[];
}

type Link =
  | { link: "find"; query: Query; with_hidden: boolean }
  | { link: "find_words"; source: string; words: Words }
  | { link: "find_css"; alternatives: Compound[][] }
  | { link: "find_in_selenium"; by: string; value: string }
  | { link: "keep_words"; source: string; words: Words; wanted: boolean }
  | { link: "keep_state"; state: string; value: unknown }
  | { link: "keep_holders"; links: Link[]; wanted: boolean }
  | { link: "nth"; place: number }
  | { link: "combine"; how: "and" | "or"; links: Link[] };

type LinkOf<Kind> = Extract<Link, { link: Kind }>;
