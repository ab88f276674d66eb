// Written by tools/page_types.py from the views. Do not edit.

export type Account = {
  verb: string;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
};

export type AddressOffer = {
  url: string;
  adapter: string;
  virtual: boolean;
};

export type AfflictionView = {
  name: string;
  stages: number;
  deadly: boolean;
  stage: number;
  every?: number;
  seconds_to_next?: number;
  seconds_to_death?: number;
};

export type Answer = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
};

export type ArmorView = {
  coverage: number | null;
  strength: number | null;
  quick: string | null;
  wear: string | null;
  is_suggested?: boolean;
};

export type AttackOdds = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  unit: string;
  damage: Array<DamageChance>;
  mean_damage: number | string;
  states: Array<StateChance>;
  drop: number | string;
  expected_attacks: number | string | null;
  down_within: Array<number | string>;
};

export type AttackProfile = {
  outcomes: Record<string, Array<number>>;
  strike: string | null;
  pool: number | null;
  type: string | null;
};

export type BackupView = {
  number: number;
  path: string;
  made: string;
  reason: string | null;
  entries: number | null;
  text: string;
};

export type Backups = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  backups: Array<BackupView>;
};

export type Balance = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  hp: number;
  balance: Array<BalanceRow>;
};

export type BalanceRow = {
  weapon: string;
  strike: string;
  armor: string;
  damage: number;
  attacks: number | null;
  strike_text: string;
  armor_text: string;
};

export type Bestiary = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  templates: Array<SheetView>;
  encounters: Array<EncounterView>;
};

export type BestiaryPage = {
  ok: true;
  templates: Array<TemplateRow>;
  encounters: Array<EncounterView>;
  templates_found: number;
  encounters_found: number;
};

export type BleedingView = {
  degree: string;
  rounds_left: number | null;
  per_round: number;
  is_suggested?: boolean;
};

export type BriefHero = {
  name: string;
  dead: boolean;
};

export type BriefLine = {
  text: string;
  kind: "prose" | "written";
};

export type BriefScene = {
  text: string;
  lines: Array<BriefLine>;
};

export type CampaignList = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  campaigns: Array<CampaignView>;
};

export type CampaignView = {
  name: string;
  title: string | null;
  game: string | null;
  path: string;
  entries: number;
  party: Array<string>;
  changed: string | null;
  put_away: boolean;
  trouble: string | null;
  removed: boolean;
};

export type CardParts = {
  key: string;
  state_text: string;
  tags: Array<Tag>;
  marks: Array<number>;
  box_penalties: Array<number>;
  printed_tags: Array<Tag>;
};

export type Chances = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  chances: ProfileView | null;
};

export type ChangeView = {
  name: string;
  before: HealthSummary | null;
  after: HealthSummary | null;
  before_text: string | null;
  after_text: string | null;
};

export type Chart = {
  ok: true;
  points: Array<Record<string, any>>;
};

export type CheckView = {
  name: string;
  modifier: number | null;
  value?: number;
};

export type Checked = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  modifier: number | null;
  value?: number;
  checks: Array<CheckView>;
};

export type Completions = {
  ok: true;
  head: string;
  offers: Array<[string, string]>;
};

export type CourseView = {
  successes: number;
  pause: number;
};

export type Created = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
};

export type Cure = {
  verb: string | null;
  args: Record<string, string | boolean>;
};

export type DamageChance = {
  value: number;
  chance: number | string;
  or_more?: boolean;
};

export type Danger = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  fights: number;
  interrupted: boolean;
  sides: Array<SideShare>;
  draw: Share;
  rounds: Mean | null;
  down: Array<FighterShare>;
  encounter: string | null;
  unarmed: Array<string>;
};

export type DefeatView = {
  text: string;
  met: boolean;
};

export type Difference = {
  name: string;
  lost: Array<string>;
  gained: Array<string>;
};

export type Done = {
  ok: true;
};

export type DuelOdds = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  wins: Record<string, number | string>;
  draw: number | string;
  rounds: number | string | null;
};

export type EditorPreview = {
  ok: true;
  command: Record<string, any> | null;
  preview: Preview | null;
};

export type EditorValues = {
  ok: true;
  values: Record<string, any>;
};

export type EffectCardView = {
  name: string;
  stages: number | null;
  every: number | null;
  deadly: boolean;
  lines: Array<LineView>;
  origin: string;
  name_text: string;
  sentences: Array<string>;
};

export type EffectPreview = {
  ok: true;
  card: EffectCardView;
};

export type EffectView = {
  stage: number | null;
  damage: number | string | null;
  type: string | null;
  heal: number | string | null;
  each: number | null;
  modifiers: Record<string, number>;
  stops_recovery: boolean;
  helpless: boolean;
  text: string | null;
  name: string;
  is_affliction: boolean;
};

export type EncounterView = {
  name: string;
  foes: Array<FoesView>;
  hidden: boolean;
  hidden_foes: Array<string>;
};

export type EntryForm = {
  ok: true;
  form: FilledForm;
};

export type EntryView = {
  verb: string;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  entry: number;
  kind: string;
  target: number | null;
  undone: boolean;
  corrected_by: number | null;
  scene: number;
  round: number;
  at: string;
  day: number | null;
  evening: number | null;
  evening_title: string | null;
  scene_title: string | null;
  line: string | null;
  public: boolean;
};

export type ErrorView = {
  code: string;
  message: string;
  key: string;
  problems?: Array<Problem>;
  field?: string;
  cure?: Cure;
  survey?: Survey;
  screen_message?: string;
};

export type EveningBrief = {
  ok: true;
  title_text: string;
  heroes: Array<BriefHero>;
  scenes: Array<BriefScene>;
};

export type EventView = {
  scene: number;
  round: number;
  name: string;
  before: HealthSummary | null;
  after: HealthSummary | null;
  attacker: string | null;
  outcome: string | null;
  wounds: Array<WoundSeen>;
  text: string;
  sentence: string;
  line: string | null;
  day: number | null;
  evening: number | null;
  evening_title: string | null;
  scene_title: string | null;
};

export type FieldChoice = {
  field: string;
  text: string;
};

export type FighterShare = {
  chance: number;
  low: number;
  high: number;
  name: string;
  side: number;
};

export type FilledForm = {
  verb: string;
  args: Record<string, any>;
};

export type FoesView = {
  template: string;
  count: number;
};

export type Form = {
  verb: string;
  mode: string;
  topic: string;
  topic_text: string;
  title: string;
  summary: string;
  fields: Array<FormField>;
};

export type FormField = {
  key: string;
  label: string;
  option: string | null;
  widget: string;
  required: boolean;
  choices: Array<[string, string]>;
  signed: boolean;
};

export type Forms = {
  ok: true;
  forms: Array<Form>;
};

export type GameOffer = {
  game: string;
  name: string;
};

export type GmScreen = {
  role: string;
  demo: boolean;
  game: string | null;
  title: string | null;
  table: TableView;
  clock: string;
  order: Array<SlotView>;
  characters: Array<PublicSheet>;
  proposals: Array<ProposalCard>;
  weapons: Array<WeaponView>;
  stamp: number;
  campaign: string;
  archived: boolean;
  changed_by: string | null;
  entry: number;
  entry_at: string | null;
  undo: string | null;
  redo: string | null;
  prompts: Array<QuestionView>;
  up_next: Array<string>;
  effects: Array<EffectCardView>;
  round_seconds: number;
  linked: Array<string>;
  trusted: Array<string>;
  spectator_linked: boolean;
  lost_tables: LostTables;
};

export type Healing = {
  seconds_to_next: number;
  seconds_to_full: number;
};

export type HealthPoint = {
  percent: number;
  day: number;
  evening: number;
};

export type HealthSummary = {
  state: string;
  conditions: Array<string>;
};

export type Help = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  help: Array<HelpPage>;
};

export type HelpPage = {
  verb: string;
  game: string | null;
  topic: string;
  text: HelpText;
};

export type HelpText = {
  name: string;
  usage: string;
  summary: string;
  more: Array<string>;
  examples: Array<string>;
};

export type HitView = {
  target: string | null;
  attacker: string | null;
  weapon: string | null;
  raw: number;
  lost: number;
  armor: string;
  steps: Array<StepView>;
};

export type HostTerms = {
  ok: true;
  games: Array<GameOffer>;
  needs_invite: boolean;
  term_days: number | null;
  most_megabytes: number;
};

export type Ide4PartySheet = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
  hp: number | null;
  max_hp: number | null;
  ladder: LadderView | null;
  stabilized: boolean;
  unconscious: boolean;
  bleeding: BleedingView | null;
};

export type Ide4ProfileView = {
  outcomes: Array<number>;
  by_state: Record<string, Array<number>>;
  strike: string | null;
};

export type Ide4SheetView = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
  faint: string | null;
  timers: Array<Timer>;
  initiative: number | null;
  group: string | null;
  hidden: boolean;
  weapon: string | null;
  side: string;
  benched: boolean;
  note: string | null;
  profile: AttackProfile | null;
  effects: Array<EffectView>;
  carried: Array<string>;
  hp: number | null;
  max_hp: number | null;
  ladder: LadderView | null;
  tier: string;
  stabilized: boolean;
  unconscious: boolean;
  helpless: boolean;
  bleeding: BleedingView | null;
  worsened: boolean;
  wounds: Array<WoundView>;
  scars: Array<string>;
  afflictions: Array<AfflictionView>;
  armor: ArmorView | null;
  pieces: Array<PieceView>;
  wear_due: boolean;
  death: string | null;
  modifiers: Modifiers | null;
  recovery: Recovery | null;
  stage: string | null;
  defeated: boolean;
  stages: Array<StageView>;
  weaknesses: Array<WeaknessView>;
  defeats: Array<DefeatView>;
  house_modifiers: Array<string>;
  limited: string | null;
};

export type Ide4Summary = {
  state: string;
  conditions: Array<string>;
  hp: number | null;
  max_hp: number | null;
  ladder: LadderView | null;
};

export type ImportPreview = {
  ok: true;
  answer: Answer;
  sheets: Array<SheetChange>;
  more_sheets: number;
};

export type ImportedCampaign = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
  weapons: Array<WeaponView>;
};

export type ImportedEntry = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  weapons: Array<WeaponView>;
  weapons_before: Array<WeaponView>;
  templates: Array<SheetView>;
  encounters: Array<EncounterView>;
};

export type ImportedRoster = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  weapons: Array<WeaponView>;
  weapons_before: Array<WeaponView>;
  templates: Array<SheetView>;
  encounters: Array<EncounterView>;
  survey: Survey;
};

export type LadderView = {
  rungs: Array<string>;
  steps: number;
};

export type LineView = {
  stage: number | null;
  damage: number | string | null;
  type: string | null;
  heal: number | string | null;
  each: number | null;
  modifiers: Record<string, number>;
  stops_recovery: boolean;
  helpless: boolean;
  text: string | null;
};

export type Link = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  url: string | null;
  token: string | null;
  trusted: boolean;
};

export type ListedTable = {
  id: string;
  title: string | null;
  game: string | null;
  party: Array<string>;
  entries: number;
  megabytes: number;
  used: string;
  path: string;
  trouble: string | null;
};

export type Log = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  entries: Array<EntryView>;
  more: boolean;
  cursor?: number | null;
};

export type LostTables = {
  keys: Array<string>;
  is_undecided: boolean;
  has_suggestions: boolean;
};

export type Mean = {
  mean: number;
  low: number;
  high: number;
};

export type Modifiers = {
  physical: number;
  mental: number;
  social: number;
  injured_part: number;
};

export type NewTable = {
  ok: true;
  url: string;
  gm_token: string;
};

export type NoteView = {
  code: string;
  text: string;
  name: string | null;
  origin: string | null;
  screen_text?: string;
};

export type Offer = {
  verb: string;
  text: string;
  complete: boolean;
};

export type Opened = {
  ok: true;
  campaign: CampaignView;
  token: string;
  url: string;
};

export type OriginView = {
  by: string | null;
  weapon: string | null;
  cause: string | null;
  day: number | null;
  evening: number | null;
  origin_text: string;
};

export type Overview = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order: Array<SlotView>;
  game: string;
  title: string | null;
  weapons: Array<WeaponView>;
};

export type OwnProfile = {
  name: string;
  profile: ProfileView | null;
};

export type OwnersAnswer = {
  ok: true;
  text: string;
  tables: Array<ListedTable>;
  url: string | null;
  failed: Array<string>;
};

export type PageWords = {
  ok: true;
  lang: string;
  words: Record<string, string>;
};

export type Paragraph = {
  style: "item" | "step" | "text";
  origin: string | null;
  text: string;
  parts: Array<Part>;
  section: string | null;
};

export type Part = {
  text: string;
  key: string | null;
  origin: string | null;
};

export type PieceView = {
  coverage: number;
  strength: number;
  name: string | null;
};

export type PlayerScreen = {
  role: string;
  demo: boolean;
  game: string | null;
  title: string | null;
  table: TableView;
  clock: string;
  order: Array<SlotView>;
  characters: Array<PublicSheet>;
  proposals: Array<ProposalCard>;
  weapons: Array<WeaponView>;
  stamp: number;
  you: string | null;
  acts_freely: boolean;
  events: Array<EventView>;
  more_events: boolean;
  epitaphs: Array<string>;
};

export type PlayersLog = {
  ok: boolean;
  verb: string;
  entry: null;
  entries: Array<EventView>;
  more: boolean;
  cursor: number | null;
};

export type PlayersOverview = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
  you: string | null;
  order: Array<SlotView>;
};

export type PlayersTable = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
  you: string | null;
};

export type Preview = {
  ok: true;
  answer: Answer;
  differences: Array<Difference>;
};

export type Problem = {
  code: string;
  message: string;
  row: number | null;
  column: string | null;
};

export type ProfileView = {
};

export type Profiles = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  profiles: Array<OwnProfile>;
};

export type PromptView = {
  code: string;
  text: string;
  name: string | null;
  origin: string | null;
  answers: Array<Offer>;
  screen_text?: string;
};

export type ProposalCard = {
  number: number | null;
  name: string;
  status: string;
  text: string;
  sentence: string;
  form: FilledForm;
  rolls: Array<number>;
  asked: string | null;
  dice: Array<RollView>;
};

export type ProposalView = {
  number: number | null;
  name: string;
  status: string;
  text: string;
  sentence: string;
};

export type Proposals = {
  ok: true;
  proposals: Array<ProposalView>;
};

export type Proposed = {
  ok: true;
  proposal: ProposalView;
};

export type PublicSheet = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
};

export type QrCode = {
  ok: true;
  rows: Array<string>;
};

export type QuestionOffer = {
  verb: string;
  text: string;
  complete: boolean;
  form: FilledForm;
};

export type QuestionView = {
  code: string;
  text: string;
  name: string | null;
  origin: string | null;
  id: [number, number];
  answers: Array<QuestionOffer>;
  hit_text: string | null;
  lapsed: boolean;
  screen_text?: string;
};

export type Reach = {
  ok: true;
  url: string;
  lan: boolean;
  offers: Array<AddressOffer>;
  devices: number;
};

export type Recap = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  recap: string;
};

export type Recovery = {
  per_day: number;
  days_to_1_hp: number | null;
  days_to_full: number | null;
  needs: Array<string>;
};

export type Refused = {
  ok: false;
  error: ErrorView;
};

export type Restored = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  restored: string;
  entries: number;
  kept: string | null;
  set_aside: number | null;
  another_campaign: boolean;
};

export type Result = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
};

export type RollView = {
  purpose: string;
  sides: number;
  face: number;
  name: string | null;
};

export type RowField = {
  key: string;
  text: string;
  required: boolean;
};

export type RuleBookView = {
  ok: true;
  game: string;
  sections: Array<Section>;
  steps: Record<string, string>;
  origins: Record<string, string>;
};

export type RuleChange = {
  key: string;
  text: string;
  before: any;
  after: any;
  dropped: boolean;
};

export type RuleDifference = {
  label: string;
  before: string | null;
  after: string | null;
  is_dropped: boolean;
};

export type RuleEditor = {
  ok: true;
  groups: Array<RuleGroup>;
};

export type RuleField = {
  key: string;
  label: string;
  widget: "choice" | "choices" | "flag" | "list" | "number" | "time";
  value: Array<string>;
  text: string;
  origin: string;
  choices: Array<[string, string]>;
  stock_text: string | null;
};

export type RuleGroup = {
  key: string;
  title: string;
  rows: Array<RuleRow>;
  blank: Array<RuleField> | null;
};

export type RuleList = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
  rules: Array<RuleView>;
  tables: Array<RuleTable>;
};

export type RuleRow = {
  key: string;
  name: string | null;
  is_own: boolean;
  fields: Array<RuleField>;
};

export type RuleTable = {
  key: string;
  text: string;
  row_fields: Array<RowField>;
};

export type RuleTemplate = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  game: string;
  template: TemplateText;
};

export type RuleView = {
  key: string;
  value: any;
  origin: string;
  stock: any;
  text: string;
};

export type RulesChanged = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  rules: Array<RuleDifference>;
};

export type RulesLoaded = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  text: string;
  sentence: string;
  changes: Array<ChangeView>;
  hits: Array<HitView>;
  rolls: Array<RollView>;
  order?: Array<SlotView>;
  rule_changes: Array<RuleChange>;
};

export type Screen = {
  role: string;
  demo: boolean;
  game: string | null;
};

export type Section = {
  key: string;
  kind: "checklist" | "crib" | "rules";
  title: string;
  rules: Array<string>;
  paragraphs: Array<Paragraph>;
};

export type Share = {
  chance: number;
  low: number;
  high: number;
};

export type SheetChange = {
  name: string;
  before: string | null;
  after: string;
};

export type SheetView = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
  faint: string | null;
  timers: Array<Timer>;
  initiative: number | null;
  group: string | null;
  hidden: boolean;
  weapon: string | null;
  side: string;
  benched: boolean;
  note: string | null;
  profile: AttackProfile | null;
  effects: Array<EffectView>;
  carried: Array<string>;
};

export type ShelfView = {
  ok: true;
  campaigns: Array<CampaignView>;
  main: string;
  games: Array<GameOffer>;
};

export type Shelved = {
  ok: true;
  campaign: CampaignView;
};

export type SideShare = {
  chance: number;
  low: number;
  high: number;
  names: Array<string>;
  any_down: Share;
};

export type Simulation = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  fights: number;
  interrupted: boolean;
  sides: Array<SideShare>;
  draw: Share;
  rounds: Mean | null;
  down: Array<FighterShare>;
};

export type SlotView = {
  initiative: number | null;
  names: Array<string>;
};

export type StageView = {
  name: string;
  at: number;
  effect: string | null;
  begun: boolean;
  text: string | null;
  weapon: string | null;
  calls: string | null;
};

export type StateChance = {
  state: string;
  chance: number | string;
};

export type StepView = {
  code: string;
  value: number;
  text: string;
  terms: Array<TermView>;
};

export type StoredBackup = {
  backup: string;
  text: string;
};

export type StoredBackups = {
  ok: true;
  backups: Array<StoredBackup>;
  trouble: string | null;
};

export type Story = {
  name: string;
  gender: "female" | "male" | "none";
  wounds: Array<WoundStory>;
  fights: number;
  falls: number;
  rescues: number;
  health: Array<HealthPoint>;
  dead: boolean;
  death: OriginView | null;
  epitaph: string | null;
};

export type StoryAnswer = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  story: Story;
};

export type StrikeView = {
  mechanism: string;
  contribution: number;
  name: string | null;
};

export type Survey = {
  encoding: string | null;
  columns: Array<SurveyedColumn>;
  rows: Array<SurveyedRow>;
  cure: Array<string>;
  cure_rows: Array<string>;
  cure_update: boolean;
};

export type SurveyedColumn = {
  key: string;
  heading: string;
  sheet: string | null;
  field: string;
  samples: Array<string>;
  choices: Array<FieldChoice>;
};

export type SurveyedRow = {
  key: string;
  name: string;
  sheet: string | null;
  kind: "character" | "other" | "weapon";
  taken: boolean;
  sound: boolean;
};

export type TableFacts = {
  ok: true;
  id: string;
  title: string | null;
  game: string;
  megabytes: number;
  most_megabytes: number;
  nearly_full: boolean;
  term_days: number | null;
  expires: string | null;
};

export type TableScreen = {
  role: string;
  demo: boolean;
  game: string | null;
  title: string | null;
  table: TableView;
  clock: string;
  order: Array<SlotView>;
  characters: Array<PublicSheet>;
  proposals: Array<ProposalCard>;
  weapons: Array<WeaponView>;
  stamp: number;
};

export type TableView = {
  scene: number;
  round: number;
  seconds: number;
  turn: Array<string>;
  day: number;
  evening: number;
  evening_title: string | null;
  scene_title: string | null;
};

export type Tag = {
  level: "alarm" | "detail" | "harm" | "plain";
  code: string;
  text: string;
  brief: string;
};

export type TemplateRow = {
  name: string;
  side: string;
  tier: string | null;
  summary: string;
  note: string | null;
  encounters: Array<string>;
  portrait: string | null;
};

export type TemplateText = {
  text: string;
};

export type TermView = {
  name: string;
  value: number;
  origin: string | null;
};

export type Timer = {
  condition: string;
  rounds: number | null;
  until: string | null;
  turns?: number;
};

export type TrackPartySheet = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
  max_health: number;
  bashing: number;
  lethal: number;
  aggravated: number;
  track: string;
  penalty: number;
  stabilized: boolean;
  unconscious: boolean;
  seconds_left: number | null;
  house_penalty: boolean;
};

export type TrackProfileView = {
  pool: number;
  type: string;
};

export type TrackSheetView = {
  name: string;
  npc: boolean;
  state: string;
  conditions: Array<string>;
  gender: "female" | "male" | "none";
  portrait: string | null;
  faint: string | null;
  timers: Array<Timer>;
  initiative: number | null;
  group: string | null;
  hidden: boolean;
  weapon: string | null;
  side: string;
  benched: boolean;
  note: string | null;
  profile: AttackProfile | null;
  effects: Array<EffectView>;
  carried: Array<string>;
  max_health: number;
  bashing: number;
  lethal: number;
  aggravated: number;
  stamina: number;
  size: number;
  track: string;
  penalty: number;
  stabilized: boolean;
  unconscious: boolean;
  diagnosed: boolean;
  seconds_left: number | null;
  healing: Healing | null;
  first_aid: CourseView;
  hospital: CourseView;
  house_penalty: boolean;
  afflictions: Array<AfflictionView>;
  bonus: number;
  rating: number;
  wounds: Array<TrackWoundView>;
  scars: Array<string>;
};

export type TrackSummary = {
  state: string;
  conditions: Array<string>;
  max_health: number;
  bashing: number;
  lethal: number;
  aggravated: number;
};

export type TrackWoundView = {
  name: string;
  part: string | null;
  note?: string;
  zone?: string | null;
};

export type Verified = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  verified: number;
};

export type WeaknessView = {
  mechanism: string;
  multiplier: number;
  ignores_armor: boolean;
};

export type WeaponView = {
  name: string;
  strikes: Array<StrikeView>;
  quality: number;
  grade: string | null;
  inflicts: string | null;
  type: string | null;
  bonus: number;
};

export type WentBack = {
  ok: true;
  entries: number;
  kept: string | null;
  set_aside: number | null;
  another_campaign: boolean;
  consequences: Array<string>;
};

export type WentBackToFile = {
  ok: true;
  entries: number;
  kept: string | null;
  set_aside: number | null;
  another_campaign: boolean;
  consequences: Array<string>;
  campaign: CampaignView;
};

export type WoundSeen = {
  name: string;
  part: string | null;
};

export type WoundStory = {
  by: string | null;
  weapon: string | null;
  cause: string | null;
  day: number | null;
  evening: number | null;
  origin_text: string;
  name: string;
  part: string | null;
  open: boolean;
  scar: string | null;
  text: string;
  zone: string | null;
  scene_title: string | null;
};

export type WoundView = {
  name: string;
  severity: string;
  part: string | null;
  treated: boolean;
  note?: string;
  zone?: string | null;
};

export type Written = {
  ok: true;
  verb: string;
  entry: number | null;
  characters: Array<PublicSheet>;
  table: TableView;
  prompts: Array<PromptView>;
  notes: Array<NoteView>;
  preview?: boolean;
  path: string;
};

export type _ScreenText = {
  screen_text?: string;
};
