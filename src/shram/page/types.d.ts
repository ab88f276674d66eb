// The page's names for the generated views. Where one piece of code draws either game, or either
// viewer's screen, what only some of them have is optional.

import type * as views from "./views.js";

type Either<Common, Others> = Common & Partial<Omit<Others, keyof Common>>;

export type Args = Record<string, any>;
export type Command = { verb: string; args?: Args };
export type Request = (Command | { line: string }) & {
  rolls?: (number | string)[];
  seed?: number;
  preview?: boolean;
  request_id?: string;
};
export type Choice = [value: string, text: string];

/** The page makes some of its own, such as `offline`. */
export type Trouble = Either<Pick<views.ErrorView, "code" | "message">, views.ErrorView>;
export type Refused = { ok: false; error: Trouble };
export type Answer<T = Result> = (T & { ok: true }) | Refused;

export type Tag = views.Tag;
export type Wound = views.WoundView;
export type Strike = views.StrikeView;
export type Weapon = views.WeaponView;

/** Health at a glance: HP, a ladder or a track. A player may be told none of them. */
export type HealthSummary = Either<
  views.HealthSummary,
  views.Ide4Summary & views.TrackSummary & views.CardParts
>;
type Sheet = Either<views.PublicSheet, views.Ide4SheetView & views.TrackSheetView>;
export type Card = Sheet & views.CardParts;

export type Note = views.NoteView;
export type Offer = views.QuestionOffer;
export type Question = views.QuestionView;
export type Said = { text: string; sentence?: string };
export type Proposal = views.ProposalCard & { number: number };
export type Roll = views.RollView;
export type Change = {
  name: string;
  before: HealthSummary | null;
  after: HealthSummary | null;
  before_text?: string | null;
  after_text?: string | null;
};
export type Step = views.StepView;
export type Hit = views.HitView;
export type Difference = views.Difference;

/** Any verb's answer. Code that knows the verb may take its exact view from views.d.ts. */
export type Result = Either<
  Pick<views.Result, "verb" | "entry" | "text">,
  Pick<views.Result, "sentence" | "hits" | "rolls" | "notes" | "preview"> &
    Pick<views.Preview, "differences"> & { changes: Change[] }
> & { [more: string]: any };
export type Moment = Pick<views.TableView, "scene" | "round">;
export type Entry = Result & Omit<views.EntryView, keyof Pick<Result, "changes">>;

export type Field = Either<
  Pick<views.FormField, "key" | "label" | "widget" | "choices">,
  views.FormField
>;
export type Form = views.Form;

export type View = Either<
  Omit<views.TableScreen, "characters" | "proposals"> & {
    characters: Card[];
    proposals: Proposal[];
  },
  views.GmScreen & views.PlayerScreen
>;
