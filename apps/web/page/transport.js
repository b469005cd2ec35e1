// How a question reaches the rules and the nets. A static site has another file in this one's place.

/**
 * @param {string} question
 * @param {string} body
 * @param {number} milliseconds
 */
export async function post(question, body, milliseconds) {
  const response = await fetch(`api/${question}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal: AbortSignal.timeout(milliseconds),
  });
  return { status: response.status, text: await response.text() };
}

export const hasServer = true;
