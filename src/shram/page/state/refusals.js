// A refusal's `message` is worded for the terminal, and its `screen_message` for the page.

/** @import { Field, Trouble } from "../types.js" */

/**
 * The field to mark is the one that the server blames, or else the first that the terminal's
 * wording names.
 * @param {Trouble} error @param {Field[]} fields Those in sight. @returns {Trouble}
 */
export function forScreen(error, fields) {
  const named = (error.message.match(/--[\p{L}-]+/gu) ?? []).flatMap((option) =>
    fields.filter((each) => each.option === option),
  );
  return {
    ...error,
    field: error.field ?? named[0]?.key,
    message: error.screen_message ?? error.message,
  };
}
