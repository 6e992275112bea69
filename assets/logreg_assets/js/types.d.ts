// What Python sends. docs/architecture.md says what each field means.

declare const Bokeh: any;

/** An element of the page, taken to be an input where the code treats it as one. */
type Control = HTMLInputElement;
type Frame = Record<string, any>;
type Layout = { html: string; charts: Record<string, string> };
type Download = { name: string; index: number; count: number; text: string };
type Piece = { bundle: string; path: string; size: number; arrived?: boolean };
type Look = { dark: boolean; type: number; markers: number; lines: number };

interface Boot {
  landing: string;
  /** The lesson that opens on its whole widget, and not on its first step. */
  opensWhole: string;
  /** In a SCORM package only: each lesson's questions, with their codes. */
  homework: { id: string; questions: Record<string, Record<string, string>> };
  titles: Record<string, string>;
  dark: Record<string, string>;
  paper: Record<string, string>;
  lessons: Record<string, { layout: Layout; frame: Frame; linked: boolean }>;
  /** The lessons that take a table, the limit on one in a link, and the course's own. */
  tables: { lessons: string[]; mostCharacters: number; course?: { name: string; id: string; refusals: Record<string, string> } };
  /** In an export only: the worker's source, and the scripts that carry Python in pieces and the other lessons' pictures.
   * Then the bundles that Python starts from, that each lesson needs besides, and that are fetched unasked. */
  python: { worker: string; pieces: Piece[]; pictures: Record<string, string>; first: string[]; needs: Record<string, string[]>; later: string[] };
}

interface Reply {
  frame: Frame;
  link: string;
  running: boolean;
  notices: string[];
  catching_up?: boolean;
  resume?: string;
  table?: string;
  layout?: Layout;
  failed?: boolean;
  no_frame?: boolean;
  data?: { name: string; number?: number; columns?: string };
  refused?: string;
  bad_table?: boolean;
}

/** What host.js gives a lab in a frame. Saying null ends the conversation. */
type Host = { bundle: number; say(texts: string[] | null): void; onText(text: string): void };

type Stage = import("./stage.js").Stage;
type Channel = import("./channel.js").Channel;
/** Something that the visitor did. One that carries a file bears the file's number. */
type Action = { stage: Stage; name: string; value: unknown; supersedes?: boolean; number?: number };
