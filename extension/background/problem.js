/** A failure with a message for the user, and a code from which the popup offers the fix. */
export class Problem extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error @returns {ProblemView} */
export function problemView(error) {
  return {
    code: error instanceof Problem ? error.code : "internal",
    message: error instanceof Error ? error.message : String(error),
  };
}

/**
 * Chrome's messaging carries no exceptions, so every answer is a result or a problem.
 * @param {() => unknown} work
 * @returns {Promise<Reply>}
 */
export async function replyWith(work) {
  try {
    return { result: await work() };
  } catch (error) {
    return { problem: problemView(error) };
  }
}

/** @param {Reply} reply */
export function resultOf({ result, problem }) {
  if (problem) throw new Problem(problem.code, problem.message);
  return result;
}
