/** The shapes that the review API sends and takes. Offsets count code points. */

export type Span = [number, number];
export type Entity = { key: Span; label: string };
export type Anchor = { span: Span; text: string; entity: Entity | null };
export type Answer = { outcome: string; anchors: Anchor[] };
export type Decision = Answer & { note: string };
export type Choice = Answer & { span: Span; note?: string; offered?: Offer[] };
export type Opinion = { person: string; note: string };
export type Offer = Answer & { confidence?: number | null; resolvers?: string[]; opinions?: Opinion[]; hint?: string };

export type Item = {
  span: Span;
  decision: Decision | null;
  open: boolean;
  options: Offer[];
  proposals: Record<string, string[]>;
  sure: boolean;
  hidden: boolean;
  counts: boolean;
  dispute: string;
};
export type Mention = { span: Span; entity: Entity; confirmed: boolean; pronoun: boolean };
export type Replacement = { span: Span; text: string };
export type Passage = {
  number: number;
  span: Span;
  text: string;
  paragraphs: number[];
  sentences: Span[];
  items: Item[];
  mentions: Mention[];
  replacements: Replacement[];
};
export type Progress = { revision: number; decided: number; total: number };
export type Window = { progress: Progress; passage_count: number | null; passages: Passage[] };
export type Position = { span: Span | null; passage: number };
export type Saved = Window & { id: string; items: Item[]; first_span: Span | null };
export type EntityRow = Entity & { mentions: number; confirmed: number };

export type Start = {
  user: string;
  digest: string;
  urls: Record<string, string>;
  at: number | null;
  position: Position;
  window: Window;
};

/** What a step makes of one span, to show before the server has answered. */
export type Effect = { span: Span; decision: Decision | null; open: boolean };
export type Step = { id: string; kind: string; tab: string; user: string; target?: string; [field: string]: unknown };
/** A step as it waits in the browser. `gain` is what it adds to the count of decided anaphors. */
export type Entry = { url: string; order: number; step: Step; effects: Effect[]; gain: number; news: News };
/** What a step tells the ranker: nothing that it was not sure of, that a doubtful guess was right, or that it was wrong. */
export type News = "none" | "confirmation" | "correction";

export type TreeNode = { label: string; span: Span; word: string; children: TreeNode[] };
export type Stop = { span: Span; head: Span; text: string; step: number; refusal: string };
export type Explanation = {
  resolvers: { resolver: string; antecedents: string[]; reasons: string[] }[];
  walk: Stop[];
  trees: TreeNode[];
};
