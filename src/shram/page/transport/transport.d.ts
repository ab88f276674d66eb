import type { Answer, Trouble, View } from "../types.js";

export type Given = {
  params?: Record<string, string | number | boolean | null | undefined>;
  json?: object;
  bytes?: Blob;
  /** It is asked of the shelf, as `shelf` and `shelf/…` always are. */
  byShelf?: boolean;
};

/** The page's only way to a Session. No method throws: a failure is an answer with `ok: false`. */
export interface Transport {
  /** Whether other devices can join this table. */
  hasLinks: boolean;
  /** `enter` goes to the campaign that the shelf has opened; with no token, to its demo. */
  shelf: { isOffered(): boolean; enter(token?: string): void };
  /**
   * Runs an operation: `command`, `log`, `propose`, `accept`, `decline`, `words`, or one of the
   * screen's own, such as `forms`. With no answer to be had, the error's code is `offline`.
   */
  call(operation: string, given?: Given): Promise<Answer<any>>;
  /** Runs an operation whose answer is a file. */
  download(operation: string, given?: Given): Promise<Answer<{ blob: Blob }>>;
  /**
   * Gives the screen's view in `lang`, now and after each change. A new call replaces the last.
   * A trouble lasts until the next view; its code `unauthorized` takes the table off the screen.
   */
  follow(lang: string, onView: (view: View) => void, onTrouble: (trouble: Trouble) => void): void;
}
